// Re-exported so that a program which uses this product needs only `import SheenDisplay`.
@_exported import SheenBase
@_exported import SheenInput
@_exported import SheenPictures
@_exported import SheenRaster
@_exported import SheenSystem
@_exported import SheenValues
