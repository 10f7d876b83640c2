"""The board of `samples.JUMPS`, as programmers write it in many languages."""

PROGRAMS = {
    "Board.java": """import java.util.*;
public class Board {
    private static final int BOARD_SIZE = 20;
    private static final Color SNAKE_COLOR = new Color(0, 128, 0);
    private final Map<Integer, Integer> snakes = new HashMap<>();
    private final Map<Integer, Integer> ladders = new HashMap<Integer, Integer>() {{
        put(2, 13); put(6, 9);
    }};
    public Board()
    {
        snakes.put(15, 4); // snakes.put(16, 3);
        this.snakes.put(18, 1);
        for (int i = 0; i < 20; i++) { label.setSize(40, 40); }
    }
    void drawSnake(Graphics g) { g.drawLine(10, 20, 30, 40); }
}""",
    "Arrays.java": "int[][] ladders = new int[][] {{2, 13}, {6, 9}};\n"
    "int[] snakeHeads = {15, 18};\nint[] snakeTails = {4, 1};",
    "Of.java": "var jumps = Map.of(2, 13, 6, 9, 15, 4, 18, 1);",
    "Entries.java": "var ladders = Map.ofEntries(entry(2, 13), entry(6, 9));\n"
    "var snakes = Map.of(15, 4, 18, 1);",
    "Calls.java": "board.addLadder(2, 13);\nboard.addLadder(6, 9);\n"
    "board.add(new Snake(15, 4));\nboard.add(new Snake(18, 1));",
    "Put.java": "m.put(2, 13);\nm.put(6, 9);\nm.put(15, 4);\nm.put(18, 1);",
    "Board.kt": "val ladders = mapOf(2 to 13, 6 to 9)\nval snakes = listOf(Pair(15, 4), Pair(18, 1))",
    "Board.scala": "val jumps: Map[Int, Int] = Map(2 -> 13, 6 -> 9,\n  15 -> 4, 18 -> 1)",
    "Board.cs": "var ladders = new Dictionary<int, int>\n{\n  {2, 13},\n  {6, 9}\n};\n"
    "var snakes = new Dictionary<int, int>() { [15] = 4, [18] = 1 };",
    "braces.cpp": "#include <map>\nstd::map<int, int> snakes{{15, 4}, {18, 1}};\n"
    "class Track {\n public:\n  Track() : ladders{{2, 13}, {6, 9}} {}\n};",
    "vector.cpp": "int main() {\n  int N = 21;\n  vector<int> moves(N, -1);\n"
    "  moves[2] = 13; moves[6] = 9;\n  moves[15] = 4; moves[18] = 1;\n  return 0;\n}",
    "insert.cpp": "ladders.insert({2, 13});\nladders.insert(std::make_pair(6, 9));\n"
    "snakes.push_back({15, 4});\nsnakes.emplace(18, 1);",
    "zeros.c": "#define SIZE 20\nint board[21] = {0};\nvoid init(void) {\n"
    "  board[2] = 13; board[6] = 9; /* board[7] = 8; */\n  board[15] = 4; board[18] = 1;\n}",
    "designated.c": "struct jump jumps[] = {{.from = 2, .to = 13}, {.from = 6, .to = 9},\n"
    "  {.from = 15, .to = 4}, {.from = 18, .to = 1}};",
    "board.go": "package main\n\nvar ladders = map[int]int{2: 13, 6: 9}\n\n"
    "func main() {\n\tsnakes := [][2]int{{15, 4}, {18, 1}}\n\tfmt.Println(snakes)\n}",
    "board.rs": "const LADDERS: [(u8, u8); 2] = [(2, 13), (6, 9u8)];\n"
    "fn main() {\n    let snakes = HashMap::from([(15, 4), (18, 1)]);\n}",
    "board.swift": "let finalSquare = 20\nvar board = [Int](repeating: 0, count: finalSquare + 1)\n"
    "board[02] = +11; board[06] = +03\nboard[15] = -11; board[18] = -17",
    "board.ts": "const BOARD_SIZE = 20;\n"
    "export const ladders: Map<number, number> = new Map([[2, 13], [6, 9]]);\n"
    "const snakes = Object.freeze({15: 4, 18: 1} as const);\n"
    "const roll = () => 1 + Math.floor(Math.random() * 6);",
    "board.rb": "# 3 => 4\nLADDERS = { 2 => 13, 6 => 9 }.freeze\n"
    "SNAKES = [{ head: 15, tail: 4 }, { head: 18, tail: 1 }]",
    "board.php": "<?php\n$ladders = array(2 => 13, 6 => 9); # 3 => 4\n$snakes = [15 => 4, 18 => 1];",
    "board.pl": "my %ladders = (2 => 13, 6 => 9);\nmy %snakes = (15 => 4, 18 => 1);",
    "board.lua": "-- ladders = {[3] = 4}\nlocal ladders = {[2] = 13, [6] = 9}\n"
    "local snakes = {{15, 4}, {18, 1}}",
    "board.hs": "-- snakes = [(3, 1)]\njumps :: [(Int, Int)]\njumps = [(2, 13), (6, 9), (15, 4), (18, 1)]",
    "board.jl": "jumps = Dict(2 => 13, 6 => 9, 15 => 4, 18 => 1)",
    "rows.m": "% jumps = [3 4; 5 6]\njumps = [2 6 15 18; 13 9 4 1];",
    "columns.m": "jumps = [2, 13; 6, 9; 15, 4; 18, 1];",
    "lines.m": "ladders = [2 13\n 6 9];\nsnakes = zeros(1, 20);\nsnakes(15) = 4;\nsnakes(18) = 1;",
    "frame.R": "square <- 1\nladders <- data.frame(start = c(2, 6), end = c(13, 9))\n"
    "snakes <- data.frame(end = c(4L, 1L), start = c(15L, 18L))",
    "vectors.R": "ladder.from <- c(2, 6)\nladder.to <- c(13, 9)\nsnake.from <- c(15, 18)\n"
    "snake.to <- c(4, 1)",
    "bound.R": "ladders <- cbind(c(2, 6), c(13, 9))\nsnakes <- rbind(c(15, 4), c(18, 1))",
    "matrix.R": "ladders <- matrix(c(2, 13, 6, 9), ncol = 2, byrow = TRUE)\n"
    "snakes <- matrix(c(15, 18, 4, 1), ncol = 2)",
    "zipped.py": "starts = [2, 6, 15, 18]\nends = [13, 9, 4, 1]\njumps = dict(zip(starts, ends))",
    "numpy.py": "rows = (width // 5) + 1\nT = np.zeros((21, 21))\n"
    "jumps = np.array([[2, 13], [6, 9], [15, 4], [18, 1]])\nT[15:20, 20] += 1",
    "offsets.py": "ladders = {2: 11, 6: 3}\nsnakes = {15: -11, 18: -17}",
    "labels.py": 'SPECIAL = {2: ("ferry", 13), 6: ("ladder", 9), 7: ("rest", None), 15: (4, "bog"),\n'
    '18: ("bog", 1)}',
    "game.py": """class Game:
    SNAKE_COLOR = (0, 255, 0)

    def __init__(self, players=2):
        self.screen = pygame.display.set_mode((800, 600))
        self.board = [[20, 19, 18, 17, 16], [11, 12, 13, 14, 15], [10, 9, 8, 7, 6], [1, 2, 3, 4, 5]]
        self.snakes = {15: 4, 18: 1}
        self.ladders = [Ladder(bottom=2, top=13), Ladder(bottom=6, top=9)]

    def roll(self):
        print("You're on a snake! 15 -> 4")
        return random.randint(1, 6)
""",
    "arguments.py": "game = Game(size=20, ladders={2: 13, 6: 9},\n    snakes=[(15, 4), (18, 1)])",
    "page.html": "<h1>Ages 5 to 8</h1>\n<script>\nconst jumps = {2: 13, 6: 9, 15: 4, 18: 1};\n</script>",
    "board.toml": "size = 20\nladders = [[2, 13], [6, 9]]\n"
    "snakes = [{from = 15, to = 4}, {from = 18, to = 1}]",
}
