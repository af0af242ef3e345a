import hashlib
import hmac
from collections import Counter

from kermis_protocol.dice import Dice, DiceProof, face, find_fault, seed_hash

SEED = bytes(range(32))


def proof_of(rolls):
    dice = Dice(SEED)
    for _ in range(rolls):
        dice.roll()
    return dice.proof()


def test_a_face_is_what_the_protocol_page_says():
    digest = hmac.new(SEED, (300).to_bytes(8, "big"), hashlib.sha256).hexdigest()
    assert face(SEED, 300) == int(digest, 16) % 6 + 1


def test_the_faces_are_equally_likely():
    counts = Counter(proof_of(60_000).rolls)
    assert sorted(counts) == [1, 2, 3, 4, 5, 6]
    assert sum((count - 10_000) ** 2 / 10_000 for count in counts.values()) < 15.09  # chi-squared, p = 0.01


def test_honest_dice_check_out():
    proof = proof_of(9)
    assert find_fault(seed_hash(SEED), proof, dict(enumerate(proof.rolls))) is None


def test_another_seed_is_found_out():
    assert "not the one that was promised" in find_fault(seed_hash(bytes(32)), proof_of(9), {})


def test_a_changed_roll_is_found_out():
    rolls = proof_of(9).rolls
    rolls[4] = rolls[4] % 6 + 1
    assert "roll 5 does not follow" in find_fault(seed_hash(SEED), DiceProof(seed=SEED.hex(), rolls=rolls), {})


def test_an_honest_list_does_not_cover_for_what_was_shown():
    proof = proof_of(9)
    assert "roll 3 was shown differently" in find_fault(seed_hash(SEED), proof, {2: proof.rolls[2] % 6 + 1})
    assert "roll 10 was shown differently" in find_fault(seed_hash(SEED), proof, {9: 1})
