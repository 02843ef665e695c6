"""`checker.deduce` on squares, with every neighbourhood written out as shifts.

A search for a fair board spends its time here. Calls of `Graph.around` would add a sixth to it, and
reading the pairs one by one would multiply it on a large board.
"""

# The (dx, dy) from a clue to each later cell, in row order, that can share a neighbour with it.
_OFFSETS = [(dx, dy) for dy in range(3) for dx in range(-2, 3) if dy or dx > 0]


def deduce(stride: int, readable: int, mines: int, hidden: int, *, pairs: bool) -> tuple[int, int]:
    unfound = hidden & mines
    safe = hidden ^ unfound
    readable ^= readable & mines
    clues = readable ^ (readable & hidden)
    frontier = None  # The clues beside an undecided safe cell, until another cell opens.
    while unfound and safe:
        near = unfound | unfound << 1 | unfound >> 1
        satisfied = readable ^ (readable & (near | near << stride | near >> stride))
        near = clues & satisfied
        while near:
            near |= near << 1 | near >> 1
            if not (opened := safe & (near | near << stride | near >> stride)):
                break
            safe ^= opened
            near, frontier = opened & satisfied, None
        if frontier is None:
            clues = readable ^ (readable & safe)
            near = safe | safe << 1 | safe >> 1
            frontier = clues & (near | near << stride | near >> stride)
            near = clues ^ frontier
            near |= near << 1 | near >> 1
            if found := unfound & (near | near << stride | near >> stride):
                unfound ^= found
                continue
        decided = pairs and (
            _side_by_side(stride, frontier, unfound, safe)
            or _all_pairs(stride, frontier, unfound, safe)
        )
        if not decided:
            break
        unfound ^= unfound & decided
        if opened := safe & decided:
            safe ^= opened
            clues, frontier = clues | opened & readable, None
    return unfound, safe


def _side_by_side(stride: int, clues: int, unfound: int, safe: int) -> int:
    """The cells decided by two clues that share an edge, the commonest kind of pair.

    Each clue of such a pair touches a line of three cells that the other does not.
    """
    decided = 0
    for along, across in ((1, stride), (stride, 1)):
        safe_line = safe | safe << across | safe >> across
        mine_line = unfound | unfound << across | unfound >> across
        firsts = clues & clues >> along
        blocked = (safe_line << along | mine_line >> 2 * along) & (
            mine_line << along | safe_line >> 2 * along
        )
        firsts ^= firsts & blocked
        lines = firsts >> along | firsts << 2 * along
        decided |= lines | lines << across | lines >> across
    return decided & (unfound | safe)


def _all_pairs(stride: int, clues: int, unfound: int, safe: int) -> int:
    """The cells decided by any two clues, A and B, that share a neighbour.

    The cells that only A touches are whole columns and rows of its 3x3 block. Which columns depends
    only on dx to B, and which rows on dy. So the lists here are indexed by dx or dy, from -2 to 2.
    """
    no_safe_x, no_safe_y = _without(safe, clues, 1, stride), _without(safe, clues, stride, 1)
    no_mine_x, no_mine_y = _without(unfound, clues, 1, stride), _without(unfound, clues, stride, 1)
    columns, rows = [0] * 5, [0] * 5
    for dx, dy in _OFFSETS:
        offset = dy * stride + dx
        if firsts := (
            no_safe_x[dx] & no_safe_y[dy] & (no_mine_x[-dx] & no_mine_y[-dy]) >> offset
            | no_mine_x[dx] & no_mine_y[dy] & (no_safe_x[-dx] & no_safe_y[-dy]) >> offset
        ):
            seconds = firsts << offset
            columns[dx] |= firsts
            rows[dy] |= firsts
            columns[-dx] |= seconds
            rows[-dy] |= seconds
    return (_unshared(columns, 1, stride) | _unshared(rows, stride, 1)) & (unfound | safe)


def _without(cells: int, clues: int, along: int, across: int) -> tuple[int, ...]:
    """For each offset to a second clue, the clues with none of `cells` in their unshared lines.

    The offset is on one axis, from -2 to 2. An unshared line is a row or column of a clue's 3x3
    block that the second clue's block does not reach.
    """
    lines = cells | cells << across | cells >> across
    middle = clues ^ (clues & lines)
    behind = clues ^ (clues & lines << along)
    ahead = clues ^ (clues & lines >> along)
    return clues, behind, behind & middle, ahead & middle, ahead


def _unshared(clues: list[int], along: int, across: int) -> int:
    """The cells in the rows or columns that a clue touches and the other of its pair does not.

    `clues[d]` holds the clues whose partner is at offset `d` on this axis, from -2 to 2.
    """
    lines = (clues[1] | clues[2]) >> along | clues[2] | clues[-2] | (clues[-1] | clues[-2]) << along
    return lines | lines << across | lines >> across
