// Each module looks after its own part of the page, and hears of changes through the store.

import "./tabs.js";
import "./summary.js";
import "./rules.js";
import "./board.js";
import "./jump-editing.js";
import "./square-editor.js";
import "./design-tab.js";
import "./file-pane.js";
import "./file-reference.js";
import "./charts.js";
import "./simulate.js";
import "./play.js";
import "./goal.js";
import "./skill.js";
import "./improve.js";
import "./income.js";
import "./tournament.js";
import "./position-board.js";
import "./position-advice.js";
import "./files.js";
import "./importing.js";
import { refused } from "./api.js";
import { toast } from "./dom.js";
import { listGames } from "./game-list.js";
import { restore } from "./store.js";

restore();
listGames().catch(refused((error) => toast(error.message, 60)));
