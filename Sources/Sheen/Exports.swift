// The modules are re-exported, so that a program needs only `import Sheen`.
@_exported import SheenBase
@_exported import SheenDisplay
@_exported import SheenInput
@_exported import SheenLayers
@_exported import SheenNodes
@_exported import SheenPictures
@_exported import SheenRaster
@_exported import SheenSystem
@_exported import SheenText
@_exported import SheenThemes
@_exported import SheenValues
@_exported import SheenWidgets
