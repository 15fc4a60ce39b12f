"""The campaign that these tests share. Its subsectors have a war, contested hexes and fallen states."""

FORMATS = ("svg", "history", "markdown", "html")
NEEDS = ("routes", "details", "far-names", "history")
HOSTILE = "<img src=x onerror=alert(1)> #strike[x] *bold* [[a]]!"

CAMPAIGN = f"""
seed = 12

[[sector]]
at = [-1, 0]
subsectors = "H"

[[sector]]
at = [0, 0]
subsectors = "E"

[[world]]
hex = "0314"
name = "Harbour"
uwp = "A867949-C"

[[event]]
years_ago = 30
hex = "0314"
text = "{HOSTILE}"
secret = "Whisperone."

[[event]]
years_ago = 31
hex = "0314"
text = "Whispertwo."
hidden = true
"""
