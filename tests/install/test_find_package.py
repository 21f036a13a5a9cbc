import subprocess
from pathlib import Path

HERE = Path(__file__).parent


def output_of(*command):
    return subprocess.check_output(command, text=True)


def test_another_project_runs_both_jobs_on_the_installed_library(tmp_path):
    prefix, build = tmp_path / "prefix", tmp_path / "build"
    output_of("cmake", "--install", HERE.parents[1] / "build", "--prefix", prefix)
    output_of("cmake", "-S", HERE, "-B", build, "-G", "Ninja", f"-DCMAKE_PREFIX_PATH={prefix}")
    output_of("cmake", "--build", build)
    assert output_of(build / "user") == "3 members met 2 times\n000111"
    assert output_of(prefix / "bin" / "coterie", "--version").startswith("coterie ")
