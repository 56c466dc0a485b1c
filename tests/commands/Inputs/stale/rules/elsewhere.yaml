version: 1
title: For another tree
steps:
  - {rename: Absent, to: Missing, at: Boat/Boat.td}
  - {rename: GLIDE, to: SOAR, at: Kite/KiteInstrs.td, kind: def}
