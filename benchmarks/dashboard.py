"""What a visitor waits for, in a real browser with software rendering."""

import time

import numpy as np

from benchmarks.measure import header, row
from tests.live import chromium, serve, settle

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


def main() -> None:
    with serve() as server, chromium() as browser:
        page = browser.new_page(viewport={"width": 1440, "height": 900})
        header("Matrix", "Median step (ms)", "Slowest step (ms)")
        for size, query in (("26×150", "data=letter&columns=150&step=600"), ("7×10", "")):
            page.goto(f"{server.url}/?{query}")
            page.locator(".fe-plot svg").first.wait_for()
            page.wait_for_timeout(1500)
            times = page.evaluate(STEP_TIMES)
            row(size, f"{np.median(times):.0f}", f"{max(times):.0f}")
        waits = []
        for epochs in range(3, 10):
            settle(page)
            before, start = page.locator(".fe-headline").inner_text(), time.perf_counter()
            page.get_by_role("slider", name="Epochs").press("ArrowRight")
            page.wait_for_function(
                "was => document.querySelector('.fe-headline').innerText != was", arg=before
            )
            waits.append(time.perf_counter() - start)
            assert f"epochs={epochs}" in page.url
        print(f"\nA change of setting shows in {np.median(waits):.2f} s (slowest {max(waits):.2f} s).")
