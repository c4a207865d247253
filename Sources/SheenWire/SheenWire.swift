// Version 0.1.0 had a module of this name, which programs may import.
@_exported import SheenProtocol
@_exported import SheenSystem
