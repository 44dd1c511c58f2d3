import asyncio

import pytest

from benchmarks.driving import serving
from benchmarks.scripted_tab import Tab


async def lose_the_timer(url):
    """As on a busy server, where a late poll makes Streamlit drop the end of the page's run."""
    tab = Tab(url, "vectors=race&vec_epochs=100")
    async with asyncio.TaskGroup() as tasks, asyncio.timeout(120):
        await tab.connect(tasks)
        page = tasks.create_task(tab.open("Embeddings"))
        while tab.polls < 8 or not tab._timers:
            await asyncio.sleep(0.1)
        [fragment] = tab._timers
        tab._stop_polling()
        polls = tab.polls
        await tab._ask(fragment_id=fragment, is_auto_rerun=True, page_script_hash=tab._page_hash)
        while tab.polls == polls:
            await asyncio.sleep(0.1)
        page.cancel()
        await tab.close()
    return tab.polls - polls


@pytest.mark.slow
def test_a_poll_restarts_a_timer_that_the_tab_has_lost():
    with serving() as server:
        assert asyncio.run(lose_the_timer(server.url)) > 0
