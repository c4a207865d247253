// A program that uses this product imports it alone.
@_exported import SheenBase
@_exported import SheenProtocol
@_exported import SheenSystem
