version: 1
steps:
  - {rename: CanFly, to: HasWings}
