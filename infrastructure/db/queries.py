"""A typed function for each statement in statements/, with its SQL for SQLite and PostgreSQL.

Don't edit this file: `make generated` writes it.
"""

# ruff: noqa: E501
# fmt: off

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Literal

if TYPE_CHECKING:
    from infrastructure.db.sql import Sql


def advisory_lock(sql: Sql, *, lock: int) -> list[tuple[str]]:
    texts = (
        'SELECT pg_advisory_xact_lock(?) AS pg_advisory_xact_lock_1',
        'SELECT pg_advisory_xact_lock(%s) AS pg_advisory_xact_lock_1',
    )
    return sql.run(texts, (lock,))


def all_answers(sql: Sql) -> list[tuple[str, str, bytes]]:
    texts = (
        'SELECT answers.campaign, answers.request, answers.answer FROM answers',
        'SELECT answers.campaign, answers.request, answers.answer FROM answers',
    )
    return sql.run(texts, ())


def answer_given(sql: Sql, *, request: str) -> list[tuple[bytes]]:
    texts = (
        'SELECT answers.answer FROM answers WHERE answers.request = ?',
        'SELECT answers.answer FROM answers WHERE answers.request = %s',
    )
    return sql.run(texts, (request,))


def binding(sql: Sql, *, campaign: str) -> list[tuple[bytes]]:
    texts = (
        'SELECT bindings.state FROM bindings WHERE bindings.campaign = ?',
        'SELECT bindings.state FROM bindings WHERE bindings.campaign = %s',
    )
    return sql.run(texts, (campaign,))


def bound_to(sql: Sql, *, channel: int) -> list[tuple[str]]:
    texts = (
        'SELECT bindings.campaign FROM bindings WHERE bindings.channel = ?',
        'SELECT bindings.campaign FROM bindings WHERE bindings.channel = %s',
    )
    return sql.run(texts, (channel,))


def campaign_heads(sql: Sql, *, ids: Sequence[str]) -> list[tuple[str, int | None, bytes | None]]:
    texts = (
        'SELECT anon_1.campaign, anon_1.last, (SELECT events.link FROM events WHERE events.campaign = anon_1.campaign AND events.position = anon_1.last) AS anon_2 FROM (SELECT campaigns.campaign AS campaign, (SELECT max(events.position) AS max_1 FROM events WHERE events.campaign = campaigns.campaign) AS last FROM campaigns WHERE campaigns.campaign IN (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)) AS anon_1',
        'SELECT anon_1.campaign, anon_1.last, (SELECT events.link FROM events WHERE events.campaign = anon_1.campaign AND events.position = anon_1.last) AS anon_2 FROM (SELECT campaigns.campaign AS campaign, (SELECT max(events.position) AS max_1 FROM events WHERE events.campaign = campaigns.campaign) AS last FROM campaigns WHERE campaigns.campaign IN (%s, %s, %s, %s, %s, %s, %s, %s, %s, %s, %s, %s, %s, %s, %s, %s, %s, %s, %s, %s, %s, %s, %s, %s, %s, %s, %s, %s, %s, %s, %s, %s, %s, %s, %s, %s, %s, %s, %s, %s, %s, %s, %s, %s, %s, %s, %s, %s, %s, %s, %s, %s, %s, %s, %s, %s, %s, %s, %s, %s, %s, %s, %s, %s, %s, %s, %s, %s, %s, %s, %s, %s, %s, %s, %s, %s, %s, %s, %s, %s, %s, %s, %s, %s, %s, %s, %s, %s, %s, %s, %s, %s, %s, %s, %s, %s, %s, %s, %s, %s, %s, %s, %s, %s, %s, %s, %s, %s, %s, %s, %s, %s, %s, %s, %s, %s, %s, %s, %s, %s, %s, %s, %s, %s, %s, %s, %s, %s)) AS anon_1',
    )
    return sql.run(texts, (ids[0], ids[1], ids[2], ids[3], ids[4], ids[5], ids[6], ids[7], ids[8], ids[9], ids[10], ids[11], ids[12], ids[13], ids[14], ids[15], ids[16], ids[17], ids[18], ids[19], ids[20], ids[21], ids[22], ids[23], ids[24], ids[25], ids[26], ids[27], ids[28], ids[29], ids[30], ids[31], ids[32], ids[33], ids[34], ids[35], ids[36], ids[37], ids[38], ids[39], ids[40], ids[41], ids[42], ids[43], ids[44], ids[45], ids[46], ids[47], ids[48], ids[49], ids[50], ids[51], ids[52], ids[53], ids[54], ids[55], ids[56], ids[57], ids[58], ids[59], ids[60], ids[61], ids[62], ids[63], ids[64], ids[65], ids[66], ids[67], ids[68], ids[69], ids[70], ids[71], ids[72], ids[73], ids[74], ids[75], ids[76], ids[77], ids[78], ids[79], ids[80], ids[81], ids[82], ids[83], ids[84], ids[85], ids[86], ids[87], ids[88], ids[89], ids[90], ids[91], ids[92], ids[93], ids[94], ids[95], ids[96], ids[97], ids[98], ids[99], ids[100], ids[101], ids[102], ids[103], ids[104], ids[105], ids[106], ids[107], ids[108], ids[109], ids[110], ids[111], ids[112], ids[113], ids[114], ids[115], ids[116], ids[117], ids[118], ids[119], ids[120], ids[121], ids[122], ids[123], ids[124], ids[125], ids[126], ids[127]))


def campaign_in_use(sql: Sql) -> list[tuple[str, str]]:
    texts = (
        'SELECT campaigns.campaign, campaigns.name FROM campaigns ORDER BY campaigns.used DESC, campaigns.campaign LIMIT 1 OFFSET 0',
        'SELECT campaigns.campaign, campaigns.name FROM campaigns ORDER BY campaigns.used DESC, campaigns.campaign LIMIT 1',
    )
    return sql.run(texts, ())


def campaign_of_code(sql: Sql, *, digest: str, now: int) -> list[tuple[str]]:
    texts = (
        'SELECT codes.campaign FROM codes WHERE codes.digest = ? AND codes.expires > ?',
        'SELECT codes.campaign FROM codes WHERE codes.digest = %s AND codes.expires > %s',
    )
    return sql.run(texts, (digest, now))


def campaign_rights(sql: Sql, *, campaign: str) -> list[tuple[bytes]]:
    texts = (
        'SELECT tokens.rights FROM tokens WHERE tokens.campaign = ?',
        'SELECT tokens.rights FROM tokens WHERE tokens.campaign = %s',
    )
    return sql.run(texts, (campaign,))


def campaigns_named(sql: Sql, *, key: str) -> list[tuple[str, str]]:
    texts = (
        'SELECT campaigns.campaign, campaigns.name FROM campaigns WHERE campaigns.name_key = ? OR campaigns.campaign = ?',
        'SELECT campaigns.campaign, campaigns.name FROM campaigns WHERE campaigns.name_key = %s OR campaigns.campaign = %s',
    )
    return sql.run(texts, (key, key))


def campaigns_with_erasures(sql: Sql) -> list[tuple[str]]:
    texts = (
        'SELECT DISTINCT erasures.campaign FROM erasures',
        'SELECT DISTINCT erasures.campaign FROM erasures',
    )
    return sql.run(texts, ())


def clear_table(sql: Sql, *, table: Literal['campaigns', 'events', 'tokens', 'invitations', 'newcomers', 'answers', 'requests', 'erasures', 'publications', 'bindings', 'codes', 'posts', 'snapshots', 'mentions', 'locks', 'entries'], campaign: str) -> None:
    texts = {
        ('campaigns',): ('DELETE FROM campaigns WHERE campaigns.campaign = ?', 'DELETE FROM campaigns WHERE campaigns.campaign = %s'),
        ('events',): ('DELETE FROM events WHERE events.campaign = ?', 'DELETE FROM events WHERE events.campaign = %s'),
        ('tokens',): ('DELETE FROM tokens WHERE tokens.campaign = ?', 'DELETE FROM tokens WHERE tokens.campaign = %s'),
        ('invitations',): ('DELETE FROM invitations WHERE invitations.campaign = ?', 'DELETE FROM invitations WHERE invitations.campaign = %s'),
        ('newcomers',): ('DELETE FROM newcomers WHERE newcomers.campaign = ?', 'DELETE FROM newcomers WHERE newcomers.campaign = %s'),
        ('answers',): ('DELETE FROM answers WHERE answers.campaign = ?', 'DELETE FROM answers WHERE answers.campaign = %s'),
        ('requests',): ('DELETE FROM requests WHERE requests.campaign = ?', 'DELETE FROM requests WHERE requests.campaign = %s'),
        ('erasures',): ('DELETE FROM erasures WHERE erasures.campaign = ?', 'DELETE FROM erasures WHERE erasures.campaign = %s'),
        ('publications',): ('DELETE FROM publications WHERE publications.campaign = ?', 'DELETE FROM publications WHERE publications.campaign = %s'),
        ('bindings',): ('DELETE FROM bindings WHERE bindings.campaign = ?', 'DELETE FROM bindings WHERE bindings.campaign = %s'),
        ('codes',): ('DELETE FROM codes WHERE codes.campaign = ?', 'DELETE FROM codes WHERE codes.campaign = %s'),
        ('posts',): ('DELETE FROM posts WHERE posts.campaign = ?', 'DELETE FROM posts WHERE posts.campaign = %s'),
        ('snapshots',): ('DELETE FROM snapshots WHERE snapshots.campaign = ?', 'DELETE FROM snapshots WHERE snapshots.campaign = %s'),
        ('mentions',): ('DELETE FROM mentions WHERE mentions.campaign = ?', 'DELETE FROM mentions WHERE mentions.campaign = %s'),
        ('locks',): ('DELETE FROM locks WHERE locks.campaign = ?', 'DELETE FROM locks WHERE locks.campaign = %s'),
        ('entries',): ('DELETE FROM entries WHERE entries.campaign = ?', 'DELETE FROM entries WHERE entries.campaign = %s'),
    }[(table,)]
    sql.run(texts, (campaign,))


def drop_codes(sql: Sql, *, digest: str, now: int) -> None:
    texts = (
        'DELETE FROM codes WHERE codes.digest = ? OR codes.expires <= ?',
        'DELETE FROM codes WHERE codes.digest = %s OR codes.expires <= %s',
    )
    sql.run(texts, (digest, now))


def drop_snapshots(sql: Sql, *, campaign: str, topic: str) -> None:
    texts = (
        'DELETE FROM snapshots WHERE snapshots.campaign = ? AND snapshots.topic = ?',
        'DELETE FROM snapshots WHERE snapshots.campaign = %s AND snapshots.topic = %s',
    )
    sql.run(texts, (campaign, topic))


def end_locks(sql: Sql, rows: Sequence[tuple[int, str, int]]) -> None:
    texts = (
        'UPDATE locks SET until=? WHERE locks.campaign = ? AND locks.check_id = ? AND locks.until + 0 = 4611686018427387904',
        'UPDATE locks SET until=%s WHERE locks.campaign = %s AND locks.check_id = %s AND locks.until + 0 = 4611686018427387904',
    )
    sql.run_many(texts, rows)  # position, of, check


def entries_between(sql: Sql, *, campaign: str, first: int, last: int) -> list[tuple[int, int, str, int | None]]:
    texts = (
        'SELECT entries.position, entries.check_id, entries.words, entries.time FROM entries WHERE entries.campaign = ? AND entries.position BETWEEN ? AND ?',
        'SELECT entries.position, entries.check_id, entries.words, entries.time FROM entries WHERE entries.campaign = %s AND entries.position BETWEEN %s AND %s',
    )
    return sql.run(texts, (campaign, first, last))


def erasures_of_campaign(sql: Sql, *, campaign: str) -> list[tuple[str, bytes]]:
    texts = (
        'SELECT erasures.words_hash, erasures.state FROM erasures WHERE erasures.campaign = ?',
        'SELECT erasures.words_hash, erasures.state FROM erasures WHERE erasures.campaign = %s',
    )
    return sql.run(texts, (campaign,))


def event_lines(sql: Sql, *, campaign: str, after: int, upto: int) -> list[tuple[int, int, bytes, bytes, bytes | None]]:
    texts = (
        'SELECT events.position, events.audience, CAST(events.link AS BLOB) AS link, CAST(events.state AS BLOB) AS state, CAST(events.words AS BLOB) AS words FROM events WHERE events.campaign = ? AND events.position > ? AND events.position <= ? ORDER BY events.position',
        'SELECT events.position, events.audience, CAST(events.link AS BYTEA) AS link, CAST(events.state AS BYTEA) AS state, CAST(events.words AS BYTEA) AS words FROM events WHERE events.campaign = %s AND events.position > %s AND events.position <= %s ORDER BY events.position',
    )
    return sql.run(texts, (campaign, after, upto))


def event_states(sql: Sql, *, between: bytes, campaign: str, after: int, upto: int, audience: int) -> list[tuple[int, bytes]]:
    texts = (
        "SELECT count(*) AS count_1, CAST(group_concat(anon_2.state, ?) AS BLOB) AS anon_1 FROM (SELECT CASE WHEN (events.words IS NULL) THEN events.state ELSE CAST((substr(events.state, 1, length(events.state) - 1) || ',') || substr(events.words, 2) AS BLOB) END AS state FROM events WHERE events.campaign = ? AND events.position > ? AND events.position <= ? AND events.audience <= ? ORDER BY events.position) AS anon_2",
        "SELECT count(*) AS count_1, CAST(string_agg(anon_2.state, %s) AS BYTEA) AS anon_1 FROM (SELECT CASE WHEN (events.words IS NULL) THEN events.state ELSE CAST((substr(events.state, 1, length(events.state) - 1) || ',') || substr(events.words, 2) AS BYTEA) END AS state FROM events WHERE events.campaign = %s AND events.position > %s AND events.position <= %s AND events.audience <= %s ORDER BY events.position) AS anon_2",
    )
    return sql.run(texts, (between, campaign, after, upto, audience))


def events_about(sql: Sql, *, audience: int, campaign: str, key: str, after: int, at: int, limit: int) -> list[tuple[int, bytes | None]]:
    texts = (
        'SELECT mentions.position, (SELECT CASE WHEN (events.words IS NULL) THEN events.state ELSE CAST((substr(events.state, 1, length(events.state) - 1) || \',\') || substr(events.words, 2) AS BLOB) END AS anon_2 FROM events WHERE events.campaign = mentions.campaign AND events.position = mentions.position AND events.audience <= ?) AS anon_1 FROM mentions WHERE mentions.campaign = ? AND mentions."key" = ? AND mentions.position > ? AND mentions.position <= ? ORDER BY mentions.position LIMIT ? OFFSET 0',
        "SELECT mentions.position, (SELECT CASE WHEN (events.words IS NULL) THEN events.state ELSE CAST((substr(events.state, 1, length(events.state) - 1) || ',') || substr(events.words, 2) AS BYTEA) END AS anon_2 FROM events WHERE events.campaign = mentions.campaign AND events.position = mentions.position AND events.audience <= %s) AS anon_1 FROM mentions WHERE mentions.campaign = %s AND mentions.key = %s AND mentions.position > %s AND mentions.position <= %s ORDER BY mentions.position LIMIT %s",
    )
    return sql.run(texts, (audience, campaign, key, after, at, limit))


def events_about_range(sql: Sql, *, audience: int, campaign: str, low: str, high: str, at: int) -> list[tuple[int, bytes | None]]:
    texts = (
        'SELECT mentions.position, (SELECT CASE WHEN (events.words IS NULL) THEN events.state ELSE CAST((substr(events.state, 1, length(events.state) - 1) || \',\') || substr(events.words, 2) AS BLOB) END AS anon_2 FROM events WHERE events.campaign = mentions.campaign AND events.position = mentions.position AND events.audience <= ?) AS anon_1 FROM mentions WHERE mentions.campaign = ? AND mentions."key" BETWEEN ? AND ? AND mentions.position <= ? ORDER BY mentions."key", mentions.position',
        "SELECT mentions.position, (SELECT CASE WHEN (events.words IS NULL) THEN events.state ELSE CAST((substr(events.state, 1, length(events.state) - 1) || ',') || substr(events.words, 2) AS BYTEA) END AS anon_2 FROM events WHERE events.campaign = mentions.campaign AND events.position = mentions.position AND events.audience <= %s) AS anon_1 FROM mentions WHERE mentions.campaign = %s AND mentions.key BETWEEN %s AND %s AND mentions.position <= %s ORDER BY mentions.key, mentions.position",
    )
    return sql.run(texts, (audience, campaign, low, high, at))


def events_of_topic(sql: Sql, *, campaign: str, after: int, topic: str, audience: int) -> list[tuple[int, bytes]]:
    texts = (
        'SELECT events.position, events.state FROM events WHERE events.campaign = ? AND events.position > ? AND events.topic = ? AND events.audience <= ? ORDER BY events.position',
        'SELECT events.position, events.state FROM events WHERE events.campaign = %s AND events.position > %s AND events.topic = %s AND events.audience <= %s ORDER BY events.position',
    )
    return sql.run(texts, (campaign, after, topic, audience))


def events_with_words(sql: Sql, *, campaign: str, audience: int, but: str) -> list[tuple[int, bytes]]:
    texts = (
        "SELECT events.position, CASE WHEN (events.words IS NULL) THEN events.state ELSE CAST((substr(events.state, 1, length(events.state) - 1) || ',') || substr(events.words, 2) AS BLOB) END AS anon_1 FROM events WHERE events.campaign = ? AND events.audience <= ? AND events.words IS NOT NULL AND events.topic != ?",
        "SELECT events.position, CASE WHEN (events.words IS NULL) THEN events.state ELSE CAST((substr(events.state, 1, length(events.state) - 1) || ',') || substr(events.words, 2) AS BYTEA) END AS anon_1 FROM events WHERE events.campaign = %s AND events.audience <= %s AND events.words IS NOT NULL AND events.topic != %s",
    )
    return sql.run(texts, (campaign, audience, but))


def every_binding(sql: Sql) -> list[tuple[bytes]]:
    texts = (
        'SELECT bindings.state FROM bindings',
        'SELECT bindings.state FROM bindings',
    )
    return sql.run(texts, ())


def first_undated_entry(sql: Sql, *, campaign: str) -> list[tuple[int]]:
    texts = (
        'SELECT entries.position FROM entries WHERE entries.campaign = ? AND entries.time = 0 ORDER BY entries.position LIMIT 1 OFFSET 0',
        'SELECT entries.position FROM entries WHERE entries.campaign = %s AND entries.time = 0 ORDER BY entries.position LIMIT 1',
    )
    return sql.run(texts, (campaign,))


def forget_post(sql: Sql, *, campaign: str, message: int) -> None:
    texts = (
        'DELETE FROM posts WHERE posts.campaign = ? AND posts.message = ?',
        'DELETE FROM posts WHERE posts.campaign = %s AND posts.message = %s',
    )
    sql.run(texts, (campaign, message))


def forget_request(sql: Sql, *, table: Literal['answers', 'requests'], campaign: str, request: str) -> None:
    texts = {
        ('answers',): ('DELETE FROM answers WHERE answers.campaign = ? AND answers.request = ?', 'DELETE FROM answers WHERE answers.campaign = %s AND answers.request = %s'),
        ('requests',): ('DELETE FROM requests WHERE requests.campaign = ? AND requests.request = ?', 'DELETE FROM requests WHERE requests.campaign = %s AND requests.request = %s'),
    }[(table,)]
    sql.run(texts, (campaign, request))


def insert_answers(sql: Sql, rows: Sequence[tuple[str, str, bytes]]) -> None:
    texts = (
        'INSERT INTO answers (campaign, request, answer) VALUES (?, ?, ?)',
        'INSERT INTO answers (campaign, request, answer) VALUES (%s, %s, %s)',
    )
    sql.run_many(texts, rows)  # campaign, request, answer


def insert_bindings(sql: Sql, rows: Sequence[tuple[str, int, bytes]]) -> None:
    texts = (
        'INSERT INTO bindings (campaign, channel, state) VALUES (?, ?, ?)',
        'INSERT INTO bindings (campaign, channel, state) VALUES (%s, %s, %s)',
    )
    sql.run_many(texts, rows)  # campaign, channel, state


def insert_campaigns(sql: Sql, rows: Sequence[tuple[str, str, str, int]]) -> None:
    texts = (
        'INSERT INTO campaigns (campaign, name, name_key, used) VALUES (?, ?, ?, ?)',
        'INSERT INTO campaigns (campaign, name, name_key, used) VALUES (%s, %s, %s, %s)',
    )
    sql.run_many(texts, rows)  # campaign, name, name_key, used


def insert_codes(sql: Sql, rows: Sequence[tuple[str, str, int]]) -> None:
    texts = (
        'INSERT INTO codes (campaign, digest, expires) VALUES (?, ?, ?)',
        'INSERT INTO codes (campaign, digest, expires) VALUES (%s, %s, %s)',
    )
    sql.run_many(texts, rows)  # campaign, digest, expires


def insert_entries(sql: Sql, rows: Sequence[tuple[str, int, int, str, int | None]]) -> None:
    texts = (
        'INSERT INTO entries (campaign, position, check_id, words, time) VALUES (?, ?, ?, ?, ?)',
        'INSERT INTO entries (campaign, position, check_id, words, time) VALUES (%s, %s, %s, %s, %s)',
    )
    sql.run_many(texts, rows)  # campaign, position, check_id, words, time


def insert_erasures(sql: Sql, rows: Sequence[tuple[str, str, bytes]]) -> None:
    texts = (
        'INSERT INTO erasures (campaign, words_hash, state) VALUES (?, ?, ?)',
        'INSERT INTO erasures (campaign, words_hash, state) VALUES (%s, %s, %s)',
    )
    sql.run_many(texts, rows)  # campaign, words_hash, state


def insert_events(sql: Sql, rows: Sequence[tuple[str, int, str, bytes, int, bytes, bytes | None]]) -> None:
    texts = (
        'INSERT INTO events (campaign, position, topic, state, audience, link, words) VALUES (?, ?, ?, ?, ?, ?, ?)',
        'INSERT INTO events (campaign, position, topic, state, audience, link, words) VALUES (%s, %s, %s, %s, %s, %s, %s)',
    )
    sql.run_many(texts, rows)  # campaign, position, topic, state, audience, link, words


def insert_invitations(sql: Sql, rows: Sequence[tuple[str, str, bytes]]) -> None:
    texts = (
        'INSERT INTO invitations (campaign, digest, state) VALUES (?, ?, ?)',
        'INSERT INTO invitations (campaign, digest, state) VALUES (%s, %s, %s)',
    )
    sql.run_many(texts, rows)  # campaign, digest, state


def insert_locks(sql: Sql, rows: Sequence[tuple[str, int, int, str, int, int]]) -> None:
    texts = (
        'INSERT INTO locks (campaign, check_id, since, "key", until, audience) VALUES (?, ?, ?, ?, ?, ?)',
        'INSERT INTO locks (campaign, check_id, since, key, until, audience) VALUES (%s, %s, %s, %s, %s, %s)',
    )
    sql.run_many(texts, rows)  # campaign, check_id, since, key, until, audience


def insert_mentions(sql: Sql, rows: Sequence[tuple[str, str, int]]) -> None:
    texts = (
        'INSERT INTO mentions (campaign, "key", position) VALUES (?, ?, ?)',
        'INSERT INTO mentions (campaign, key, position) VALUES (%s, %s, %s)',
    )
    sql.run_many(texts, rows)  # campaign, key, position


def insert_newcomers(sql: Sql, rows: Sequence[tuple[str, str, bytes]]) -> None:
    texts = (
        'INSERT INTO newcomers (campaign, digest, state) VALUES (?, ?, ?)',
        'INSERT INTO newcomers (campaign, digest, state) VALUES (%s, %s, %s)',
    )
    sql.run_many(texts, rows)  # campaign, digest, state


def insert_posts(sql: Sql, rows: Sequence[tuple[str, int, int, int, int, str, int]]) -> None:
    texts = (
        'INSERT INTO posts (campaign, message, channel, since, upto, kind, check_id) VALUES (?, ?, ?, ?, ?, ?, ?)',
        'INSERT INTO posts (campaign, message, channel, since, upto, kind, check_id) VALUES (%s, %s, %s, %s, %s, %s, %s)',
    )
    sql.run_many(texts, rows)  # campaign, message, channel, since, upto, kind, check_id


def insert_publications(sql: Sql, rows: Sequence[tuple[str, str]]) -> None:
    texts = (
        'INSERT INTO publications (campaign, place) VALUES (?, ?)',
        'INSERT INTO publications (campaign, place) VALUES (%s, %s)',
    )
    sql.run_many(texts, rows)  # campaign, place


def insert_requests(sql: Sql, rows: Sequence[tuple[str, str, bytes]]) -> None:
    texts = (
        'INSERT INTO requests (campaign, request, digest) VALUES (?, ?, ?)',
        'INSERT INTO requests (campaign, request, digest) VALUES (%s, %s, %s)',
    )
    sql.run_many(texts, rows)  # campaign, request, digest


def insert_snapshots(sql: Sql, rows: Sequence[tuple[str, str, int, bytes]]) -> None:
    texts = (
        'INSERT INTO snapshots (campaign, topic, position, state) VALUES (?, ?, ?, ?)',
        'INSERT INTO snapshots (campaign, topic, position, state) VALUES (%s, %s, %s, %s)',
    )
    sql.run_many(texts, rows)  # campaign, topic, position, state


def insert_tokens(sql: Sql, rows: Sequence[tuple[str, str, str, bytes]]) -> None:
    texts = (
        'INSERT INTO tokens (campaign, digest, id, rights) VALUES (?, ?, ?, ?)',
        'INSERT INTO tokens (campaign, digest, id, rights) VALUES (%s, %s, %s, %s)',
    )
    sql.run_many(texts, rows)  # campaign, digest, id, rights


def invitations_of_campaign(sql: Sql, *, campaign: str) -> list[tuple[str, bytes]]:
    texts = (
        'SELECT invitations.digest, invitations.state FROM invitations WHERE invitations.campaign = ?',
        'SELECT invitations.digest, invitations.state FROM invitations WHERE invitations.campaign = %s',
    )
    return sql.run(texts, (campaign,))


def last_entry(sql: Sql, *, campaign: str) -> list[tuple[int | None]]:
    texts = (
        'SELECT max(entries.position) AS max_1 FROM entries WHERE entries.campaign = ?',
        'SELECT max(entries.position) AS max_1 FROM entries WHERE entries.campaign = %s',
    )
    return sql.run(texts, (campaign,))


def last_event(sql: Sql, *, campaign: str) -> list[tuple[int, bytes]]:
    texts = (
        'SELECT events.position, events.link FROM events WHERE events.campaign = ? ORDER BY events.position DESC LIMIT 1 OFFSET 0',
        'SELECT events.position, events.link FROM events WHERE events.campaign = %s ORDER BY events.position DESC LIMIT 1',
    )
    return sql.run(texts, (campaign,))


def least_used(sql: Sql) -> list[tuple[int | None]]:
    texts = (
        'SELECT min(campaigns.used) AS min_1 FROM campaigns',
        'SELECT min(campaigns.used) AS min_1 FROM campaigns',
    )
    return sql.run(texts, ())


def listed_campaigns(sql: Sql) -> list[tuple[str, str]]:
    texts = (
        'SELECT campaigns.campaign, campaigns.name FROM campaigns ORDER BY campaigns.used DESC, campaigns.campaign',
        'SELECT campaigns.campaign, campaigns.name FROM campaigns ORDER BY campaigns.used DESC, campaigns.campaign',
    )
    return sql.run(texts, ())


def lock_of_check(sql: Sql, *, audience: int, campaign: str, at: int, check: int) -> list[tuple[int, bytes | None]]:
    texts = (
        "SELECT locks.since, (SELECT CASE WHEN (events.words IS NULL) THEN events.state ELSE CAST((substr(events.state, 1, length(events.state) - 1) || ',') || substr(events.words, 2) AS BLOB) END AS anon_2 FROM events WHERE events.campaign = locks.campaign AND events.position = locks.since AND events.audience <= ?) AS anon_1 FROM locks WHERE locks.campaign = ? AND locks.since <= ? AND locks.audience <= ? AND locks.check_id = ? AND locks.until + 0 > ? LIMIT 1 OFFSET 0",
        "SELECT locks.since, (SELECT CASE WHEN (events.words IS NULL) THEN events.state ELSE CAST((substr(events.state, 1, length(events.state) - 1) || ',') || substr(events.words, 2) AS BYTEA) END AS anon_2 FROM events WHERE events.campaign = locks.campaign AND events.position = locks.since AND events.audience <= %s) AS anon_1 FROM locks WHERE locks.campaign = %s AND locks.since <= %s AND locks.audience <= %s AND locks.check_id = %s AND locks.until + 0 > %s LIMIT 1",
    )
    return sql.run(texts, (audience, campaign, at, audience, check, at))


def locks_between(sql: Sql, *, audience: int, campaign: str, at: int, low: str, high: str) -> list[tuple[int, bytes | None]]:
    texts = (
        'SELECT locks.since, (SELECT CASE WHEN (events.words IS NULL) THEN events.state ELSE CAST((substr(events.state, 1, length(events.state) - 1) || \',\') || substr(events.words, 2) AS BLOB) END AS anon_2 FROM events WHERE events.campaign = locks.campaign AND events.position = locks.since AND events.audience <= ?) AS anon_1 FROM locks WHERE locks.campaign = ? AND locks.since <= ? AND locks.audience <= ? AND locks.until = 4611686018427387904 AND locks."key" BETWEEN ? AND ?',
        "SELECT locks.since, (SELECT CASE WHEN (events.words IS NULL) THEN events.state ELSE CAST((substr(events.state, 1, length(events.state) - 1) || ',') || substr(events.words, 2) AS BYTEA) END AS anon_2 FROM events WHERE events.campaign = locks.campaign AND events.position = locks.since AND events.audience <= %s) AS anon_1 FROM locks WHERE locks.campaign = %s AND locks.since <= %s AND locks.audience <= %s AND locks.until = 4611686018427387904 AND locks.key BETWEEN %s AND %s",
    )
    return sql.run(texts, (audience, campaign, at, audience, low, high))


def locks_lately(sql: Sql, *, audience: int, campaign: str, at: int, limit: int) -> list[tuple[int, bytes | None]]:
    texts = (
        "SELECT locks.since, (SELECT CASE WHEN (events.words IS NULL) THEN events.state ELSE CAST((substr(events.state, 1, length(events.state) - 1) || ',') || substr(events.words, 2) AS BLOB) END AS anon_2 FROM events WHERE events.campaign = locks.campaign AND events.position = locks.since AND events.audience <= ?) AS anon_1 FROM locks WHERE locks.campaign = ? AND locks.since <= ? AND locks.audience <= ? AND locks.until > ? ORDER BY locks.check_id + 0 DESC LIMIT ? OFFSET 0",
        "SELECT locks.since, (SELECT CASE WHEN (events.words IS NULL) THEN events.state ELSE CAST((substr(events.state, 1, length(events.state) - 1) || ',') || substr(events.words, 2) AS BYTEA) END AS anon_2 FROM events WHERE events.campaign = locks.campaign AND events.position = locks.since AND events.audience <= %s) AS anon_1 FROM locks WHERE locks.campaign = %s AND locks.since <= %s AND locks.audience <= %s AND locks.until > %s ORDER BY locks.check_id + 0 DESC LIMIT %s",
    )
    return sql.run(texts, (audience, campaign, at, audience, at, limit))


def locks_long_ago(sql: Sql, *, audience: int, campaign: str, at: int, first: int, check: int, limit: int) -> list[tuple[int, bytes | None]]:
    texts = (
        "SELECT locks.since, (SELECT CASE WHEN (events.words IS NULL) THEN events.state ELSE CAST((substr(events.state, 1, length(events.state) - 1) || ',') || substr(events.words, 2) AS BLOB) END AS anon_2 FROM events WHERE events.campaign = locks.campaign AND events.position = locks.since AND events.audience <= ?) AS anon_1 FROM locks WHERE locks.campaign = ? AND locks.since <= ? AND locks.audience <= ? AND locks.check_id BETWEEN ? AND ? AND locks.until + 0 > ? ORDER BY locks.check_id DESC LIMIT ? OFFSET 0",
        "SELECT locks.since, (SELECT CASE WHEN (events.words IS NULL) THEN events.state ELSE CAST((substr(events.state, 1, length(events.state) - 1) || ',') || substr(events.words, 2) AS BYTEA) END AS anon_2 FROM events WHERE events.campaign = locks.campaign AND events.position = locks.since AND events.audience <= %s) AS anon_1 FROM locks WHERE locks.campaign = %s AND locks.since <= %s AND locks.audience <= %s AND locks.check_id BETWEEN %s AND %s AND locks.until + 0 > %s ORDER BY locks.check_id DESC LIMIT %s",
    )
    return sql.run(texts, (audience, campaign, at, audience, first, check, at, limit))


def neighbouring_locks_earlier(sql: Sql, *, campaign: str, at: int, key: str, first: int, check: int) -> list[tuple[str, int]]:
    texts = (
        'SELECT anon_1."key", anon_1.check_id FROM (SELECT locks."key" AS "key", locks.check_id AS check_id FROM locks WHERE locks.campaign = ? AND locks.since <= ? AND locks.until > ? AND locks."key" > ? ORDER BY locks."key", locks.check_id LIMIT 3 OFFSET 0) AS anon_1 UNION ALL SELECT anon_2."key", anon_2.check_id FROM (SELECT locks."key" AS "key", locks.check_id AS check_id FROM locks WHERE locks.campaign = ? AND locks.since <= ? AND locks.until > ? AND locks."key" < ? ORDER BY locks."key" DESC, locks.check_id DESC LIMIT 3 OFFSET 0) AS anon_2 UNION ALL SELECT anon_3."key", anon_3.check_id FROM (SELECT locks."key" AS "key", locks.check_id AS check_id FROM locks WHERE locks.campaign = ? AND locks.since <= ? AND locks.check_id BETWEEN ? AND ? AND locks.until + 0 > ?) AS anon_3',
        'SELECT anon_1.key, anon_1.check_id FROM (SELECT locks.key AS key, locks.check_id AS check_id FROM locks WHERE locks.campaign = %s AND locks.since <= %s AND locks.until > %s AND locks.key > %s ORDER BY locks.key, locks.check_id LIMIT 3) AS anon_1 UNION ALL SELECT anon_2.key, anon_2.check_id FROM (SELECT locks.key AS key, locks.check_id AS check_id FROM locks WHERE locks.campaign = %s AND locks.since <= %s AND locks.until > %s AND locks.key < %s ORDER BY locks.key DESC, locks.check_id DESC LIMIT 3) AS anon_2 UNION ALL SELECT anon_3.key, anon_3.check_id FROM (SELECT locks.key AS key, locks.check_id AS check_id FROM locks WHERE locks.campaign = %s AND locks.since <= %s AND locks.check_id BETWEEN %s AND %s AND locks.until + 0 > %s) AS anon_3',
    )
    return sql.run(texts, (campaign, at, at, key, campaign, at, at, key, campaign, at, first, check, at))


def neighbouring_locks_now(sql: Sql, *, campaign: str, at: int, key: str, first: int, check: int) -> list[tuple[str, int]]:
    texts = (
        'SELECT anon_1."key", anon_1.check_id FROM (SELECT locks."key" AS "key", locks.check_id AS check_id FROM locks WHERE locks.campaign = ? AND locks.since <= ? AND locks.until = 4611686018427387904 AND locks."key" > ? ORDER BY locks."key", locks.check_id LIMIT 3 OFFSET 0) AS anon_1 UNION ALL SELECT anon_2."key", anon_2.check_id FROM (SELECT locks."key" AS "key", locks.check_id AS check_id FROM locks WHERE locks.campaign = ? AND locks.since <= ? AND locks.until = 4611686018427387904 AND locks."key" < ? ORDER BY locks."key" DESC, locks.check_id DESC LIMIT 3 OFFSET 0) AS anon_2 UNION ALL SELECT anon_3."key", anon_3.check_id FROM (SELECT locks."key" AS "key", locks.check_id AS check_id FROM locks WHERE locks.campaign = ? AND locks.since <= ? AND locks.check_id BETWEEN ? AND ? AND locks.until + 0 > ?) AS anon_3',
        'SELECT anon_1.key, anon_1.check_id FROM (SELECT locks.key AS key, locks.check_id AS check_id FROM locks WHERE locks.campaign = %s AND locks.since <= %s AND locks.until = 4611686018427387904 AND locks.key > %s ORDER BY locks.key, locks.check_id LIMIT 3) AS anon_1 UNION ALL SELECT anon_2.key, anon_2.check_id FROM (SELECT locks.key AS key, locks.check_id AS check_id FROM locks WHERE locks.campaign = %s AND locks.since <= %s AND locks.until = 4611686018427387904 AND locks.key < %s ORDER BY locks.key DESC, locks.check_id DESC LIMIT 3) AS anon_2 UNION ALL SELECT anon_3.key, anon_3.check_id FROM (SELECT locks.key AS key, locks.check_id AS check_id FROM locks WHERE locks.campaign = %s AND locks.since <= %s AND locks.check_id BETWEEN %s AND %s AND locks.until + 0 > %s) AS anon_3',
    )
    return sql.run(texts, (campaign, at, key, campaign, at, key, campaign, at, first, check, at))


def newcomers_of_campaign(sql: Sql, *, campaign: str) -> list[tuple[bytes]]:
    texts = (
        'SELECT newcomers.state FROM newcomers WHERE newcomers.campaign = ?',
        'SELECT newcomers.state FROM newcomers WHERE newcomers.campaign = %s',
    )
    return sql.run(texts, (campaign,))


def page_of_locks(sql: Sql, *, campaign: str, after_check_id: int, after_since: int, after_key: str, first: int, last: int) -> list[tuple[int, int, str, int, int]]:
    texts = (
        'SELECT locks.check_id, locks.since, locks."key", locks.until, locks.audience FROM locks WHERE locks.campaign = ? AND (locks.check_id, locks.since, locks."key") > (?, ?, ?) AND (locks.since + 0 BETWEEN ? AND ? OR locks.until + 0 BETWEEN ? AND ?) ORDER BY locks.check_id, locks.since, locks."key" LIMIT 20000 OFFSET 0',
        'SELECT locks.check_id, locks.since, locks.key, locks.until, locks.audience FROM locks WHERE locks.campaign = %s AND (locks.check_id, locks.since, locks.key) > (%s, %s, %s) AND (locks.since + 0 BETWEEN %s AND %s OR locks.until + 0 BETWEEN %s AND %s) ORDER BY locks.check_id, locks.since, locks.key LIMIT 20000',
    )
    return sql.run(texts, (campaign, after_check_id, after_since, after_key, first, last, first, last))


def page_of_mentions(sql: Sql, *, campaign: str, after_key: str, after_position: int, first: int, last: int) -> list[tuple[str, int]]:
    texts = (
        'SELECT mentions."key", mentions.position FROM mentions WHERE mentions.campaign = ? AND (mentions."key", mentions.position) > (?, ?) AND mentions.position + 0 BETWEEN ? AND ? ORDER BY mentions."key", mentions.position LIMIT 20000 OFFSET 0',
        'SELECT mentions.key, mentions.position FROM mentions WHERE mentions.campaign = %s AND (mentions.key, mentions.position) > (%s, %s) AND mentions.position + 0 BETWEEN %s AND %s ORDER BY mentions.key, mentions.position LIMIT 20000',
    )
    return sql.run(texts, (campaign, after_key, after_position, first, last))


def post(sql: Sql, *, campaign: str, message: int) -> list[tuple[int, int, int, int, str, int]]:
    texts = (
        'SELECT posts.message, posts.channel, posts.since, posts.upto, posts.kind, posts.check_id FROM posts WHERE posts.campaign = ? AND posts.message = ?',
        'SELECT posts.message, posts.channel, posts.since, posts.upto, posts.kind, posts.check_id FROM posts WHERE posts.campaign = %s AND posts.message = %s',
    )
    return sql.run(texts, (campaign, message))


def posts_from(sql: Sql, *, campaign: str, position: int) -> list[tuple[int, int, int, int, str, int]]:
    texts = (
        'SELECT posts.message, posts.channel, posts.since, posts.upto, posts.kind, posts.check_id FROM posts WHERE posts.campaign = ? AND posts.upto >= ? ORDER BY posts.message',
        'SELECT posts.message, posts.channel, posts.since, posts.upto, posts.kind, posts.check_id FROM posts WHERE posts.campaign = %s AND posts.upto >= %s ORDER BY posts.message',
    )
    return sql.run(texts, (campaign, position))


def published_places(sql: Sql, *, campaign: str) -> list[tuple[str]]:
    texts = (
        'SELECT publications.place FROM publications WHERE publications.campaign = ? ORDER BY publications.place',
        'SELECT publications.place FROM publications WHERE publications.campaign = %s ORDER BY publications.place',
    )
    return sql.run(texts, (campaign,))


def recorded_events(sql: Sql, *, backward: bool, campaign: str, gt: int, lte: int, audience: int, limit: int) -> list[tuple[int, str, bytes]]:
    texts = {
        (False,): ("SELECT events.position, events.topic, CASE WHEN (events.words IS NULL) THEN events.state ELSE CAST((substr(events.state, 1, length(events.state) - 1) || ',') || substr(events.words, 2) AS BLOB) END AS anon_1 FROM events WHERE events.campaign = ? AND events.position > ? AND events.position <= ? AND events.audience <= ? ORDER BY events.position LIMIT ? OFFSET 0", "SELECT events.position, events.topic, CASE WHEN (events.words IS NULL) THEN events.state ELSE CAST((substr(events.state, 1, length(events.state) - 1) || ',') || substr(events.words, 2) AS BYTEA) END AS anon_1 FROM events WHERE events.campaign = %s AND events.position > %s AND events.position <= %s AND events.audience <= %s ORDER BY events.position LIMIT %s"),
        (True,): ("SELECT events.position, events.topic, CASE WHEN (events.words IS NULL) THEN events.state ELSE CAST((substr(events.state, 1, length(events.state) - 1) || ',') || substr(events.words, 2) AS BLOB) END AS anon_1 FROM events WHERE events.campaign = ? AND events.position > ? AND events.position <= ? AND events.audience <= ? ORDER BY events.position DESC LIMIT ? OFFSET 0", "SELECT events.position, events.topic, CASE WHEN (events.words IS NULL) THEN events.state ELSE CAST((substr(events.state, 1, length(events.state) - 1) || ',') || substr(events.words, 2) AS BYTEA) END AS anon_1 FROM events WHERE events.campaign = %s AND events.position > %s AND events.position <= %s AND events.audience <= %s ORDER BY events.position DESC LIMIT %s"),
    }[(backward,)]
    return sql.run(texts, (campaign, gt, lte, audience, limit))


def recorded_snapshots(sql: Sql, *, backward: bool, campaign: str, gt: int, lte: int, topic: str, limit: int) -> list[tuple[int, str, bytes]]:
    texts = {
        (False,): ('SELECT snapshots.position, snapshots.topic, snapshots.state FROM snapshots WHERE snapshots.campaign = ? AND snapshots.position > ? AND snapshots.position <= ? AND snapshots.topic = ? ORDER BY snapshots.position LIMIT ? OFFSET 0', 'SELECT snapshots.position, snapshots.topic, snapshots.state FROM snapshots WHERE snapshots.campaign = %s AND snapshots.position > %s AND snapshots.position <= %s AND snapshots.topic = %s ORDER BY snapshots.position LIMIT %s'),
        (True,): ('SELECT snapshots.position, snapshots.topic, snapshots.state FROM snapshots WHERE snapshots.campaign = ? AND snapshots.position > ? AND snapshots.position <= ? AND snapshots.topic = ? ORDER BY snapshots.position DESC LIMIT ? OFFSET 0', 'SELECT snapshots.position, snapshots.topic, snapshots.state FROM snapshots WHERE snapshots.campaign = %s AND snapshots.position > %s AND snapshots.position <= %s AND snapshots.topic = %s ORDER BY snapshots.position DESC LIMIT %s'),
    }[(backward,)]
    return sql.run(texts, (campaign, gt, lte, topic, limit))


def remove_invitation(sql: Sql, *, campaign: str, digest: str) -> None:
    texts = (
        'DELETE FROM invitations WHERE invitations.campaign = ? AND invitations.digest = ?',
        'DELETE FROM invitations WHERE invitations.campaign = %s AND invitations.digest = %s',
    )
    sql.run(texts, (campaign, digest))


def remove_newcomer(sql: Sql, *, campaign: str, digest: str) -> None:
    texts = (
        'DELETE FROM newcomers WHERE newcomers.campaign = ? AND newcomers.digest = ?',
        'DELETE FROM newcomers WHERE newcomers.campaign = %s AND newcomers.digest = %s',
    )
    sql.run(texts, (campaign, digest))


def remove_token(sql: Sql, *, campaign: str, id: str) -> None:
    texts = (
        'DELETE FROM tokens WHERE tokens.campaign = ? AND tokens.id = ?',
        'DELETE FROM tokens WHERE tokens.campaign = %s AND tokens.id = %s',
    )
    sql.run(texts, (campaign, id))


def rename_campaign(sql: Sql, *, new: str, key: str, id: str) -> None:
    texts = (
        'UPDATE campaigns SET name=?, name_key=? WHERE campaigns.campaign = ?',
        'UPDATE campaigns SET name=%s, name_key=%s WHERE campaigns.campaign = %s',
    )
    sql.run(texts, (new, key, id))


def request_digest(sql: Sql, *, campaign: str, request: str) -> list[tuple[bytes]]:
    texts = (
        'SELECT requests.digest FROM requests WHERE requests.campaign = ? AND requests.request = ?',
        'SELECT requests.digest FROM requests WHERE requests.campaign = %s AND requests.request = %s',
    )
    return sql.run(texts, (campaign, request))


def schema_revision(sql: Sql) -> list[tuple[str]]:
    texts = (
        'SELECT version_num FROM alembic_version',
        'SELECT version_num FROM alembic_version',
    )
    return sql.run(texts, ())


def search_entries(sql: Sql, *, backward: bool, audience: int, campaign: str, after: int, upto: int, any_of: Sequence[str], all_of: Sequence[str], first: int, last: int, limit: int) -> list[tuple[int, bytes | None, int]]:
    texts = {
        (False,): ("SELECT entries.position, CASE WHEN (entries.check_id = 0) THEN (SELECT CASE WHEN (events.words IS NULL) THEN events.state ELSE CAST((substr(events.state, 1, length(events.state) - 1) || ',') || substr(events.words, 2) AS BLOB) END AS anon_2 FROM events WHERE events.campaign = entries.campaign AND events.position = entries.position AND events.audience <= ?) END AS anon_1, entries.check_id FROM entries WHERE entries.campaign = ? AND entries.position > ? AND entries.position <= ? AND (? = '' OR ? != '' AND entries.words LIKE ? OR ? != '' AND entries.words LIKE ? OR ? != '' AND entries.words LIKE ? OR ? != '' AND entries.words LIKE ? OR ? != '' AND entries.words LIKE ? OR ? != '' AND entries.words LIKE ?) AND (? = '' OR entries.words LIKE ?) AND (? = '' OR entries.words LIKE ?) AND (? = '' OR entries.words LIKE ?) AND (? = '' OR entries.words LIKE ?) AND (? = '' OR entries.words LIKE ?) AND (entries.time IS NULL OR entries.time BETWEEN ? AND ?) ORDER BY entries.position LIMIT ? OFFSET 0", "SELECT entries.position, CASE WHEN (entries.check_id = 0) THEN (SELECT CASE WHEN (events.words IS NULL) THEN events.state ELSE CAST((substr(events.state, 1, length(events.state) - 1) || ',') || substr(events.words, 2) AS BYTEA) END AS anon_2 FROM events WHERE events.campaign = entries.campaign AND events.position = entries.position AND events.audience <= %s) END AS anon_1, entries.check_id FROM entries WHERE entries.campaign = %s AND entries.position > %s AND entries.position <= %s AND (%s = '' OR %s != '' AND entries.words LIKE %s OR %s != '' AND entries.words LIKE %s OR %s != '' AND entries.words LIKE %s OR %s != '' AND entries.words LIKE %s OR %s != '' AND entries.words LIKE %s OR %s != '' AND entries.words LIKE %s) AND (%s = '' OR entries.words LIKE %s) AND (%s = '' OR entries.words LIKE %s) AND (%s = '' OR entries.words LIKE %s) AND (%s = '' OR entries.words LIKE %s) AND (%s = '' OR entries.words LIKE %s) AND (entries.time IS NULL OR entries.time BETWEEN %s AND %s) ORDER BY entries.position LIMIT %s"),
        (True,): ("SELECT entries.position, CASE WHEN (entries.check_id = 0) THEN (SELECT CASE WHEN (events.words IS NULL) THEN events.state ELSE CAST((substr(events.state, 1, length(events.state) - 1) || ',') || substr(events.words, 2) AS BLOB) END AS anon_2 FROM events WHERE events.campaign = entries.campaign AND events.position = entries.position AND events.audience <= ?) END AS anon_1, entries.check_id FROM entries WHERE entries.campaign = ? AND entries.position > ? AND entries.position <= ? AND (? = '' OR ? != '' AND entries.words LIKE ? OR ? != '' AND entries.words LIKE ? OR ? != '' AND entries.words LIKE ? OR ? != '' AND entries.words LIKE ? OR ? != '' AND entries.words LIKE ? OR ? != '' AND entries.words LIKE ?) AND (? = '' OR entries.words LIKE ?) AND (? = '' OR entries.words LIKE ?) AND (? = '' OR entries.words LIKE ?) AND (? = '' OR entries.words LIKE ?) AND (? = '' OR entries.words LIKE ?) AND (entries.time IS NULL OR entries.time BETWEEN ? AND ?) ORDER BY entries.position DESC LIMIT ? OFFSET 0", "SELECT entries.position, CASE WHEN (entries.check_id = 0) THEN (SELECT CASE WHEN (events.words IS NULL) THEN events.state ELSE CAST((substr(events.state, 1, length(events.state) - 1) || ',') || substr(events.words, 2) AS BYTEA) END AS anon_2 FROM events WHERE events.campaign = entries.campaign AND events.position = entries.position AND events.audience <= %s) END AS anon_1, entries.check_id FROM entries WHERE entries.campaign = %s AND entries.position > %s AND entries.position <= %s AND (%s = '' OR %s != '' AND entries.words LIKE %s OR %s != '' AND entries.words LIKE %s OR %s != '' AND entries.words LIKE %s OR %s != '' AND entries.words LIKE %s OR %s != '' AND entries.words LIKE %s OR %s != '' AND entries.words LIKE %s) AND (%s = '' OR entries.words LIKE %s) AND (%s = '' OR entries.words LIKE %s) AND (%s = '' OR entries.words LIKE %s) AND (%s = '' OR entries.words LIKE %s) AND (%s = '' OR entries.words LIKE %s) AND (entries.time IS NULL OR entries.time BETWEEN %s AND %s) ORDER BY entries.position DESC LIMIT %s"),
    }[(backward,)]
    return sql.run(texts, (audience, campaign, after, upto, any_of[0], any_of[0], any_of[0], any_of[1], any_of[1], any_of[2], any_of[2], any_of[3], any_of[3], any_of[4], any_of[4], any_of[5], any_of[5], all_of[0], all_of[0], all_of[1], all_of[1], all_of[2], all_of[2], all_of[3], all_of[3], all_of[4], all_of[4], first, last, limit))


def set_entry_tokens(sql: Sql, rows: Sequence[tuple[str, str, int]]) -> None:
    texts = (
        'UPDATE entries SET words=? WHERE entries.campaign = ? AND entries.position = ?',
        'UPDATE entries SET words=%s WHERE entries.campaign = %s AND entries.position = %s',
    )
    sql.run_many(texts, rows)  # new, of, at


def set_erasable_fields(sql: Sql, rows: Sequence[tuple[bytes | None, str, int]]) -> None:
    texts = (
        'UPDATE events SET words=? WHERE events.campaign = ? AND events.position = ?',
        'UPDATE events SET words=%s WHERE events.campaign = %s AND events.position = %s',
    )
    sql.run_many(texts, rows)  # left, of, at


def snapshot_at(sql: Sql, *, campaign: str, topic: str, position: int) -> list[tuple[bytes]]:
    texts = (
        'SELECT snapshots.state FROM snapshots WHERE snapshots.campaign = ? AND snapshots.topic = ? AND snapshots.position = ?',
        'SELECT snapshots.state FROM snapshots WHERE snapshots.campaign = %s AND snapshots.topic = %s AND snapshots.position = %s',
    )
    return sql.run(texts, (campaign, topic, position))


def token_rights(sql: Sql, *, campaign: str, digest: str) -> list[tuple[bytes]]:
    texts = (
        'SELECT tokens.rights FROM tokens WHERE tokens.campaign = ? AND tokens.digest = ?',
        'SELECT tokens.rights FROM tokens WHERE tokens.campaign = %s AND tokens.digest = %s',
    )
    return sql.run(texts, (campaign, digest))


def token_rows(sql: Sql, *, campaign: str) -> list[tuple[str, str, str, bytes]]:
    texts = (
        'SELECT tokens.campaign, tokens.digest, tokens.id, tokens.rights FROM tokens WHERE tokens.campaign = ?',
        'SELECT tokens.campaign, tokens.digest, tokens.id, tokens.rights FROM tokens WHERE tokens.campaign = %s',
    )
    return sql.run(texts, (campaign,))


def try_advisory_lock(sql: Sql, *, lock: int) -> list[tuple[bool]]:
    texts = (
        'SELECT pg_try_advisory_xact_lock(?) AS pg_try_advisory_xact_lock_1',
        'SELECT pg_try_advisory_xact_lock(%s) AS pg_try_advisory_xact_lock_1',
    )
    return sql.run(texts, (lock,))


def use_campaign(sql: Sql, *, id: str) -> None:
    texts = (
        'UPDATE campaigns SET used=(SELECT max(campaigns_1.used) + 1 AS anon_1 FROM campaigns AS campaigns_1) WHERE campaigns.campaign = ?',
        'UPDATE campaigns SET used=(SELECT max(campaigns_1.used) + 1 AS anon_1 FROM campaigns AS campaigns_1) WHERE campaigns.campaign = %s',
    )
    sql.run(texts, (id,))
