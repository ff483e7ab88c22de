"""What every recap and published story says about itself."""

GMS_COPY = "This is the GM's copy. It shows any secrets."


def ways_to_check(fingerprint: str) -> list[tuple[str, str]]:
    """What a player can do with the fingerprint: some words, and the command that they lead up to, if any."""
    return [
        ("On your seat, tap the badge at the top. “Download the log” there gives you the players' log.", ""),
        (
            "With no seat, ask the GM for the players' log, a jsonl file. Drop it into the checker page, with your "
            "receipts or this fingerprint. That page works offline, and anyone with letitroll can make it:",
            "letitroll checker -o checker.html",
        ),
        (
            "In a terminal, with that log saved as players.jsonl, this also judges the rules again:",
            f"letitroll verify players.jsonl --fingerprint {fingerprint}",
        ),
    ]
