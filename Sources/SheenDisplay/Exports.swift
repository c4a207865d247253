// A program that uses this product imports it alone.
@_exported import SheenBase
@_exported import SheenInput
@_exported import SheenPictures
@_exported import SheenRaster
@_exported import SheenSystem
@_exported import SheenValues
