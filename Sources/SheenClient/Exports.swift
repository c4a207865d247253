// These are re-exported, so that a program needs to import only SheenClient.
@_exported import SheenBase
@_exported import SheenProtocol
@_exported import SheenSystem
