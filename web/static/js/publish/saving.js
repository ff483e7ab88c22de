// Saving a file that the server makes.

import { Refusal, address, request } from "../core/api.js";
import { download } from "../core/download.js";

const cutOff = () => new Refusal({ code: "unreachable", message: "the download was cut off on its way.", steps: [{ words: "try again" }] });

/** @param {"export" | "publish"} path @param {import("../core/api.js").Query} choice */
export async function save(path, choice) {
  const response = await request(address(path, choice));
  const [, name] = (response.headers.get("Content-Disposition") ?? "").split("filename*=UTF-8''");
  download(decodeURIComponent(name), await response.blob().catch(() => Promise.reject(cutOff())));
}
