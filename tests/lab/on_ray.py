"""Plays on Ray in a process of its own, from an empty folder. `test_scale.py` runs it."""

import shutil
import sys
from pathlib import Path

import lanista
from lanista.lab import cluster

GAME = lanista.load("wizard-duel", changes={"storm.health": 30})


def assert_on_loopback():
    """Of every process that this one has started. Ray brings psutil along."""
    import psutil

    processes = [psutil.Process(), *psutil.Process().children(recursive=True)]
    hosts = set()
    for process in processes:
        try:
            assert not any(it.endswith("dashboard.py") for it in process.cmdline())
            hosts |= {
                end.ip for it in process.net_connections() for end in (it.laddr, it.raddr) if end
            }
        except psutil.NoSuchProcess:
            continue
    assert hosts
    assert hosts <= {"127.0.0.1", "::ffff:127.0.0.1"}, hosts


def locally():
    """The agent's files are gone by the time that a worker would need them."""
    (folder := Path(__file__).parent / "agents").mkdir()
    (folder / "taste.py").write_text("def pick(actions): return actions[len(actions) // 2]")
    (folder / "mine.py").write_text(
        "import taste\ndef mine(view, actions): return taste.pick(actions)"
    )
    agents = [lanista.make_agent(f"{folder}/mine.py:mine"), "greedy"]
    here = lanista.simulate(GAME, agents, 20, jobs=1)
    shutil.rmtree(folder)
    there = lanista.simulate(
        GAME, agents, 20, ray="local", progress=lambda done: done == 20 and assert_on_loopback()
    )
    assert there == here


def on_two_nodes():
    with cluster.on_loopback_only():
        import ray
        from ray.cluster_utils import Cluster

        nodes, lost = Cluster(), []
        try:
            for _ in range(2):
                worker = nodes.add_node(num_cpus=1, **cluster.LOCAL_NODE)

            def lose_the_worker(done):
                if done > 300 and not lost:
                    assert_on_loopback()
                    assert sum(it["Alive"] for it in ray.nodes()) == 2
                    lost.append(done)
                    nodes.remove_node(worker, allow_graceful=False)

            there = lanista.balance(GAME, matches=6000, ray=nodes.address, progress=lose_the_worker)
        finally:
            nodes.shutdown()
    assert lost[0] < 6000
    assert there.summary == lanista.balance(GAME, matches=6000).summary


if __name__ == "__main__":
    {"local": locally, "cluster": on_two_nodes}[sys.argv[1]]()
