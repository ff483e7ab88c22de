"""Asking what became of a write."""


def test_a_caller_learns_only_of_their_own_request_ids(service):
    mira, bo = service.seat("Mira"), service.seat("Bo")
    assert mira.see("recorded", request_id="k1") == {"recorded": False}
    mira.post("dice", json={"who": "Mira", "formula": "d6"}, headers={"Idempotency-Key": "k1"})
    mira.post("dice", json={"who": "Mira", "formula": "d"}, headers={"Idempotency-Key": "refused"})
    asked = ((mira, "k1"), (mira, "refused"), (mira, ""), (bo, "k1"), (service.host, "k1"))
    assert [who.see("recorded", request_id=key)["recorded"] for who, key in asked] == [True, False, False, False, False]
