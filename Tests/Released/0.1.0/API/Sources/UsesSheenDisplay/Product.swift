// The other files of this target see Sheen through this import alone.
@_exported import SheenDisplay
