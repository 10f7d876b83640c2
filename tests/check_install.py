"""Install the wheel, and the last commit by its git URL, as tools. Use each from outside the checkout.

`make wheel` runs this with the path of uv.
"""

import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import urllib.request
import zipfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
UV = Path(shutil.which(sys.argv[1])).resolve()
LOCAL = urllib.request.build_opener(urllib.request.ProxyHandler({}))


def run(*line, **options):
    ran = subprocess.run([str(word) for word in line], capture_output=True, text=True, **options)
    assert ran.returncode == 0, ran.stderr
    return ran


def built_wheel(folder):
    run(UV, "build", "--wheel", "--out-dir", folder, ROOT)
    (wheel,) = folder.glob("*.whl")
    tracked = run("git", "ls-files", cwd=ROOT / "src").stdout.splitlines()
    missing = {*tracked, "boardodds/py.typed"} - set(zipfile.ZipFile(wheel).namelist())
    assert not missing, missing
    return wheel


def check_report(command, **options):
    ran = run(command, "report", "chutes", "-o", "chutes.html", "--json", **options)
    assert "39.2" in " ".join(json.loads(ran.stdout)["findings"])
    assert 500_000 < (options["cwd"] / "chutes.html").stat().st_size < 4_000_000


def check_compiling_once(command, **options):
    runs = [run(command, "simulate", "monopoly", "--rolls", 1000, **options) for _ in range(2)]
    assert ["Compiling the simulator takes about" in ran.stderr for ran in runs] == [True, False]


def check_studio(command, **options):
    line = [command, "serve", "--port", "0", "--no-browser"]
    with subprocess.Popen(line, stdout=subprocess.PIPE, text=True, **options) as server:
        try:
            address = re.search(r"http://127\.0\.0\.1:\d+", server.stdout.readline())[0]
            page = LOCAL.open(address, timeout=60).read().decode()
            files = re.findall(r'<(?:script|link)[^>]* (?:src|href)="/?([^"]+)"', page)
            assert files
            for file in files:
                assert LOCAL.open(f"{address}/{file}", timeout=60).read(), file
            game = json.dumps({"text": "size: 9\novershoot: win\ndice: [3]"}).encode()
            assert json.load(LOCAL.open(f"{address}/api/solve", game, 60))["figures"][0]["value"] == 3
        finally:
            server.terminate()


def check(source, folder, *uses):
    tools, work = folder / "tools", folder / "my jeux à dés"
    work.mkdir(parents=True)
    places = {"UV_TOOL_DIR": tools, "UV_TOOL_BIN_DIR": folder / "bin", "BOARDODDS_CACHE": folder}
    places["PYTHONPYCACHEPREFIX"] = folder / "bytecode"
    options = {"cwd": work, "env": os.environ | {name: str(path) for name, path in places.items()}}
    run(UV, "tool", "install", "--python", sys.executable, source, **options)
    command = folder / "bin" / "boardodds"
    folders = [path for path in tools.rglob("*") if path.is_dir() and not path.is_symlink()]
    before = set(tools.rglob("*"))
    for path in folders:
        path.chmod(0o555)
    try:
        for use in uses:
            use(command, **options)
    finally:
        for path in folders:
            path.chmod(0o755)
    assert set(tools.rglob("*")) == before  # root can write even to a read-only folder
    print(f"Installed from {source}: report and serve work.")


with tempfile.TemporaryDirectory() as name:
    scratch = Path(name)
    check(built_wheel(scratch / "dist"), scratch / "wheel", check_report, check_compiling_once, check_studio)
    check(f"git+{ROOT.as_uri()}", scratch / "git", check_report, check_studio)
