"""Seeded programs in the subset, written with few brackets and uneven spaces so that precedence is tried too."""

import random

NUMBERS = ["0", "1", "2", "3", "7", "-1", "-7", "10", "010", "0x1f", "1_000", "2.5", "-0.5", "0.0", "1e3", "4294967296"]
OTHERS = ["nil", "true", "false", "''", "'a'", '"b\\n"', "'it\\'s'", ":a", ":b", "[]", "[1, 2.0, 3]", "['b', 'a']"]
OPERATORS = ["+", "-", "*", "/", "%"] * 3 + ["==", "!=", "<", "<=", ">", ">=", "&&", "||"]
VARIABLES = ["a", "b", "a", "b", "list[0]", "list[-1]", "@kept", "$game_variables[2]", "$game_variables[3]"]
START = "a = 5; b = -3; list = [4, 1, 9]; @kept = 2\n"


class Writer:
    def __init__(self, seed):
        self.random = random.Random(seed)
        self.pick = self.random.choice

    def program(self):
        return START + self.block(2, False) + "\n[" + self.value(3) + ", a, b, list, @kept]"

    def value(self, depth):
        if depth == 0:
            return self.pick(self.pick([NUMBERS] * 4 + [VARIABLES] * 4 + [OTHERS]))

        def inner():
            return self.value(self.random.randrange(depth))

        forms = [
            *[lambda: f"{inner()} {self.pick(OPERATORS)} {inner()}"] * 7,
            lambda: inner() + self.pick(["", " "]) + self.pick(OPERATORS) + self.pick(["", " ", "\n"]) + inner(),
            lambda: f"({inner()})",
            lambda: f"({self.condition(depth - 1)})",
            lambda: self.pick(["-", "- ", "!"]) + inner(),
            lambda: f"{inner()} ? {inner()} : {inner()}",
            lambda: f"{inner()}.abs",
            lambda: f"[{inner()}, {inner()}]{self.pick(['', '.min', '.max', '.size', '.include?(1)'])}",
            lambda: f"{self.pick(['list', 'list ', 'a', repr('xyz')])}[{inner()}]",
        ]
        return self.pick(forms)()

    def condition(self, depth):
        words = [self.pick(["", "", "not "]) + self.value(depth)]
        for _ in range(self.pick([0, 0, 1, 2])):
            words += [self.pick(["and", "or"]), self.pick(["", "", "not "]) + self.value(depth)]
        return " ".join(words)

    def block(self, depth, in_loop):
        statements = [self.statement(depth, in_loop) for _ in range(self.random.randrange(3))]
        return self.pick(["; ", "\n", " # note\n"]).join(statements)

    def statement(self, depth, in_loop):
        def assignment():
            target = self.pick([*VARIABLES, "list[4]"])
            return f"{target} {self.pick(['=', '=', '+=', '-=', '*=', '/=', '%=', '||=', '&&='])} {self.value(2)}"

        def body(in_loop=in_loop):
            return f"\n{self.block(depth - 1, in_loop)}\n"

        forms = [
            assignment,
            lambda: f"{assignment()} {self.pick(['if', 'unless'])} {self.condition(1)}",
            lambda: f"{assignment()} {self.pick(['and', 'or'])} {assignment()}",
            lambda: f"break if {self.condition(1)}" if in_loop else "c = list; c[1] = 8",
        ]
        if depth:
            forms += [
                lambda: f"if {self.condition(1)}{body()}elsif {self.condition(1)}{body()}else{body()}end",
                lambda: f"unless {self.condition(1)} then {body()}else{body()}end",
                lambda: (
                    f"for b in {self.pick(['0', '-1', '2', '1.5'])}{self.pick(['..', '...'])}"
                    f"{self.pick(['3', '2.5', 'list.size', '0'])}{body(True)}end"
                ),
            ]
        return self.pick(forms)()
