"""The engine's `rand`."""

import random

_WORD_MASK = 2**32 - 1
_STATE_WORDS = 624


class RandomStream:
    """Gives the numbers that Ruby gives after `srand(seed)`."""

    def __init__(self, seed: int) -> None:
        # Python has the same Mersenne Twister but seeds it differently, so the state is filled here.
        words = [seed]
        for number in range(1, _STATE_WORDS):
            words.append((1812433253 * (words[-1] ^ words[-1] >> 30) + number) & _WORD_MASK)
        generator = random.Random(0)
        generator.setstate((3, (*words, _STATE_WORDS), None))
        self._bits = generator.getrandbits
        self.draws = 0

    def below(self, limit: int) -> int:
        self.draws += 1
        if limit <= 1:
            return 0
        mask = (1 << (limit - 1).bit_length()) - 1
        while (value := self._bits(32) & mask) >= limit:
            pass
        return value
