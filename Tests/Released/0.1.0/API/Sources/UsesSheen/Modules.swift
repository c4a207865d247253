// A program could import the modules behind the product by name, and say which one it means.
import SheenDisplay
import SheenInput
import SheenLayers
import SheenRaster
import SheenSystem
import SheenText
import SheenWidgets

func useModules(
    _: Sheen.Application, _: SheenDisplay.MemoryDisplay, _: SheenInput.Calibration, _: SheenLayers.Layer,
    _: SheenRaster.Color, _: SheenSystem.EventLoop, _: SheenText.FontFamily, _: SheenWidgets.Button
) {}
