// A program could import the modules behind the product by name, and say which one it means.
import SheenSystem
import SheenWire

func useModules(_: SheenClient.SplashClient, _: SheenSystem.Log, _: SheenWire.Refusal, _: SheenWire.SplashMode) {}
