// Reading a LevelDB folder in the browser, so that a store which holds passwords need never be uploaded whole.

const BLOCK = 32_768;
const FOOTER = 48;
const decoder = new TextDecoder();

/** @typedef {{key: Uint8Array, sequence: number, value: Uint8Array | null}} Write The value of a deletion is null. */

class Cursor {
  /** @param {Uint8Array} bytes */
  constructor(bytes, at = 0) {
    this.bytes = bytes;
    this.at = at;
  }

  get isDone() {
    return this.at >= this.bytes.length;
  }

  /** @param {number} length */
  take(length) {
    this.at += length;
    if (this.at > this.bytes.length) throw new RangeError("cut off");
    return this.bytes.subarray(this.at - length, this.at);
  }

  /** A little-endian number. @param {number} length */
  number(length) {
    return this.take(length).reduceRight((sum, byte) => sum * 256 + byte, 0);
  }

  /** @returns {number} */
  varint() {
    const byte = this.number(1);
    return byte < 128 ? byte : byte - 128 + 128 * this.varint();
  }
}

/** @param {Uint8Array[]} parts */
function joined(parts) {
  const whole = new Uint8Array(parts.reduce((sum, part) => sum + part.length, 0));
  let at = 0;
  for (const part of parts) {
    whole.set(part, at);
    at += part.length;
  }
  return whole;
}

/** @param {Cursor} packed */
function unsnappy(packed) {
  const out = new Uint8Array(packed.varint());
  for (let at = 0; at < out.length; ) {
    const tag = packed.number(1);
    const [kind, size] = [tag & 3, tag >> 2];
    if (kind === 0) {
      const literal = packed.take((size < 60 ? size : packed.number(size - 59)) + 1);
      out.set(literal, at);
      at += literal.length;
    } else {
      const back = kind === 1 ? (size >> 3) * 256 + packed.number(1) : packed.number(kind === 2 ? 2 : 4);
      for (const end = at + (kind === 1 ? (size & 7) + 4 : size + 1); at < end; at++) out[at] = out[at - back];
    }
  }
  return out;
}

/** The entries of the block that a handle points to. @param {Uint8Array} table @param {Cursor} handle */
function* entries(table, handle) {
  const stored = new Cursor(table, handle.varint());
  const raw = stored.take(handle.varint());
  const block = stored.number(1) ? unsnappy(new Cursor(raw)) : raw;
  const restarts = new Cursor(block, block.length - 4).number(4);
  const cursor = new Cursor(block.subarray(0, block.length - 4 - 4 * restarts));
  for (let key = new Uint8Array(); !cursor.isDone; ) {
    const [shared, own, length] = [cursor.varint(), cursor.varint(), cursor.varint()];
    key = joined([key.subarray(0, shared), cursor.take(own)]);
    yield { key, value: cursor.take(length) };
  }
}

/** @param {Uint8Array} table @returns {Iterable<Write>} */
function* inTable(table) {
  const footer = new Cursor(table, table.length - FOOTER);
  // The index's handle comes after one that is not needed.
  footer.varint();
  footer.varint();
  for (const { value: handle } of entries(table, footer)) {
    for (const { key, value } of entries(table, new Cursor(handle))) {
      const trailer = new Cursor(key, key.length - 8);
      yield { key: key.subarray(0, -8), value: trailer.number(1) ? value : null, sequence: trailer.number(7) };
    }
  }
}

/** @param {Uint8Array} log @returns {Iterable<Write>} */
function* inLog(log) {
  const pieces = [];
  for (const cursor = new Cursor(log); cursor.at + 7 <= log.length; ) {
    const left = BLOCK - (cursor.at % BLOCK);
    cursor.at += left < 7 ? left : 0;
    const header = new Cursor(log, cursor.at + 4);
    // Foundry may be in the middle of the last record.
    if (header.at + 3 > log.length) return;
    const [length, type] = [header.number(2), header.number(1)];
    if (!type || header.at + length > log.length) return;
    pieces.push(header.take(length));
    cursor.at = header.at;
    // A record of type 2 or 3 goes on in the next block.
    if (type === 2 || type === 3) continue;
    const batch = new Cursor(joined(pieces.splice(0)));
    let sequence = batch.number(8);
    for (batch.number(4); !batch.isDone; sequence++) {
      const [isPut, key] = [batch.number(1), batch.take(batch.varint())];
      yield { key, sequence, value: isPut ? batch.take(batch.varint()) : null };
    }
  }
}

/** The text that is stored now under each key with a prefix. @param {File[]} files @param {string} prefix */
export async function storedIn(files, prefix) {
  /** @type {Map<string, Write>} */
  const latest = new Map();
  for (const file of files) {
    for (const write of (file.name.endsWith(".log") ? inLog : inTable)(new Uint8Array(await file.arrayBuffer()))) {
      const key = decoder.decode(write.key);
      if (key.startsWith(prefix) && write.sequence > (latest.get(key)?.sequence ?? -1)) latest.set(key, write);
    }
  }
  return [...latest.values()].flatMap(({ value }) => (value ? [decoder.decode(value)] : []));
}
