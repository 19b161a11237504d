"""The simulators' dice: SplitMix64, with a stream for each game."""

WORD = 2**64


class Stream:
    def __init__(self, state):
        self.state = state

    @classmethod
    def numbered(cls, seed, number):
        return cls(cls(cls(seed).word() ^ number).word())

    def word(self):
        self.state = word = (self.state + 0x9E3779B97F4A7C15) % WORD
        word = (word ^ word >> 30) * 0xBF58476D1CE4E5B9 % WORD
        word = (word ^ word >> 27) * 0x94D049BB133111EB % WORD
        return word ^ word >> 31

    def below(self, count):
        return (self.word() >> 32) * count >> 32

    def roll(self, dice):
        return [1 + self.below(6) for _ in range(dice)]
