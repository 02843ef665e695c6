"""The built-in placement policies. They use only what a third party may use.

The board that a seed gives never changes. So these modules draw only with `random()` and
`getrandbits()`, whose streams hold across Python versions, and the order of the draws is fixed.
"""
