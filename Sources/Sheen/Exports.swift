// A program that uses this product imports it alone.
@_exported import SheenBase
@_exported import SheenDisplay
@_exported import SheenInput
@_exported import SheenLayers
@_exported import SheenPictures
@_exported import SheenRaster
@_exported import SheenSystem
@_exported import SheenText
@_exported import SheenThemes
@_exported import SheenValues
@_exported import SheenWidgets
