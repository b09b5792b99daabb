"""Why a step is open or closed, and what cuts two cells apart.

Start at `why.py`. `barrier.py` and `no_route.py` apply it to whole routes, and `reach.py` says where a mover can go.
"""
