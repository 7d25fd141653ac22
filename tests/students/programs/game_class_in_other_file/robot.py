# Right result: correct. The game class is in main.py. In one file, the same two classes are marked correct.
class Robot:
    def __init__(self, mark):
        self.mark = mark

    def choose(self, table):
        return self.minimax(table, self.mark)["square"]

    def minimax(self, table, mover):
        if table.victor or not table.free():
            return {
                "square": None,
                "value": 0 if not table.victor else 1 if table.victor == self.mark else -1,
            }
        options = []
        for square in table.free():
            table.put(square, mover)
            options.append(
                {
                    "square": square,
                    "value": self.minimax(table, "O" if mover == "X" else "X")["value"],
                }
            )
            table.lift(square)
        return (max if mover == self.mark else min)(options, key=lambda option: option["value"])
