"""Prints the server's frame rate and each side's supply deliveries: python summarize.py ../server.RPT"""

import re
import sys
from collections import Counter

SCALE = re.compile(r"WASPSCALE\|v2\|(\d+)\|.*\|AI_TOT=(\d+)\|groups=\d+\|fps=(\d+)")
DELIVERY = re.compile(r"SUPPLYRUN\|v1\|DELIVERED\|(\w+)\|\d+\|town=[^|]+\|cargo=(\d+)")


def summarize(lines):
    samples = []
    supplies = Counter()
    for line in lines:
        if "MISSINIT" in line:
            samples.clear()
            supplies.clear()
        elif sample := SCALE.search(line):
            samples.append(sample.groups())
        elif delivery := DELIVERY.search(line):
            supplies[delivery[1]] += int(delivery[2])

    for minute, ai, fps in samples:
        print(f"minute {minute:>3}: {fps:>2} fps with {ai:>3} AI")
    for side, total in supplies.most_common():
        print(f"{side} delivered {total} supplies")


if __name__ == "__main__":
    with open(sys.argv[1], encoding="utf-8", errors="replace") as log:
        summarize(log)
