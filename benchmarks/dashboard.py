"""What a visitor waits for, in a real browser with software rendering."""

import time
from typing import Any

import numpy as np

from benchmarks.measure import header, row
from tests.live import chromium, serve, settle

N_STARTS = 3
VIEWPORT = {"width": 1440, "height": 900}
# Accepted flips, which are the dearest steps: from the click to the end of the frame that shows it.
STEP_TIMES = """async () => {
    const next = [...document.querySelectorAll("button")].find((b) => b.textContent.includes("accepted"));
    const times = [];
    const painted = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
    for (let i = 0; i < 12; i++) {
        await painted();
        const start = performance.now();
        next.click();
        await painted();
        times.push(performance.now() - start);
    }
    return times;
}"""


def wait_for_chart(page: Any) -> None:
    page.locator(".fe-overlay").first.wait_for(timeout=120_000)


def time_start(browser: Any) -> tuple[float, float]:
    """Seconds from the command until the server answers, and until a new browser tab has its first chart."""
    page = browser.new_page(viewport=VIEWPORT)
    start = time.perf_counter()
    with serve() as server:
        answered = time.perf_counter() - start
        page.goto(server.url)
        wait_for_chart(page)
        drawn = time.perf_counter() - start
    page.close()
    return answered, drawn


def time_steps(page: Any, url: str) -> list[float]:
    page.goto(url)
    wait_for_chart(page)
    page.wait_for_timeout(3000)
    return page.evaluate(STEP_TIMES)


def time_change_of_setting(page: Any) -> float:
    settle(page)
    before = page.locator(".fe-headline").inner_text()
    start = time.perf_counter()
    page.get_by_role("slider", name="Epochs").press("ArrowRight")
    page.wait_for_function("was => document.querySelector('.fe-headline').innerText != was", arg=before)
    return time.perf_counter() - start


def main() -> None:
    with chromium() as browser:
        answered, drawn = np.median([time_start(browser) for _ in range(N_STARTS)], axis=0)
        print(f"From the command: an answer in {answered:.1f} s, the first chart in {drawn:.1f} s.\n")

        with serve() as server:
            page = browser.new_page(viewport=VIEWPORT)
            header("Matrix", "Median step (ms)", "Slowest step (ms)")
            for size, query in (("26×150", "data=letter&columns=150&step=600"), ("7×10", "")):
                times = time_steps(page, f"{server.url}/?{query}")
                row(size, f"{np.median(times):.0f}", f"{max(times):.0f}")
            waits = [time_change_of_setting(page) for _ in range(7)]
            print(f"\nA change of setting shows in {np.median(waits):.2f} s (slowest {max(waits):.2f} s).")
