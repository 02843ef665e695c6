from hypothesis import strategies as st

SPLICES = [
    b"",
    b"\n",
    b"\0",
    b"\xff",
    b"*",
    b"0",
    b"9",
    b" ",
    b",",
    b"/",
    b'"',
    b"[",
    b"-",
    b"x",
    b"#",
    b"null",
    b"1e999",
    b"9" * 5000,
    "\u0663\u00b2".encode(),
]


@st.composite
def mutated(draw, data):
    """`data` with a few stretches replaced, inserted or cut."""
    data = data.encode() if isinstance(data, str) else data
    for _ in range(draw(st.integers(1, 3))):
        start = draw(st.integers(0, len(data)))
        stop = start + draw(st.sampled_from([0, 1, 1, 3, 10_000]))
        data = data[:start] + draw(st.sampled_from(SPLICES) | st.binary(max_size=2)) + data[stop:]
    return data
