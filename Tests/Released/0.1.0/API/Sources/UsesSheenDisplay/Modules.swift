// A program could import the modules behind the product by name, and say which one it means.
import SheenRaster
import SheenSystem

func useModules(_: SheenDisplay.MemoryDisplay, _: SheenRaster.Color, _: SheenSystem.EventLoop) {}
