version: 1
title: "[Kite] Say what is meant"
steps:
  - {rename: isStormy, to: HasGale, at: Kite/Kite.td, kind: def}
  - {rename: SINK, to: DIVE, at: Kite/KiteInstrs.td, kind: def}
  - {rename: _port, to: _left, in: Turn, kind: def}
  - {rename: hasRibbon, to: hasTail, at: Kite/KiteSubtarget.h, kind: method}
  - {rename-string: Mark2, to: Second, field: DecoderNamespace}
  - replace: IsLarge
    with: HasLongLine
    where: [{def: "*_LONG"}]
