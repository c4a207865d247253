import SheenRaster
import SheenSystem

/// What is known of a card's driver by its name, since KMS has no way to ask.
struct Driver {
    /// Whether it only keeps the firmware's framebuffer going.
    let isFirmware: Bool
    /// Whether the driver accepts colours, but thresholds each pixel to black or white at half brightness.
    let isOneBit: Bool
    /// The seconds after which a flip's event counts as lost.
    let longestFlip: Double

    init(of card: any Card, at path: String, on hardware: any Hardware) {
        let name = card.driverName
        isFirmware = ["simpledrm", "ofdrm", "efidrm", "vesadrm"].contains(name)
        // E-paper takes longer the colder it is.
        longestFlip = name == "repaper" ? 60 : 1
        if name == "ssd130x" {
            // This driver also serves controllers that have greys or colours.
            let device = hardware.text(of: "/sys/class/drm/\(path.after("/dev/dri/") ?? "")/device/uevent") ?? ""
            isOneBit = !device.includes("ssd132") && !device.includes("ssd133")
        } else {
            isOneBit = ["repaper", "sharp_memory_display", "sitronix_st7920"].contains(name)
        }
    }
}

extension DisplayInfo {
    /// The facts about the display at the end of a route.
    init(_ route: Route, mode: VideoMode, format: PixelFormat, driver: Driver, in environment: DisplayEnvironment) {
        let wanted = environment.rotation(of: route.connector.name, mounted: route.mounting)
        self.init(
            name: route.connector.name, backend: "drm", size: mode.size, format: format, rotation: wanted,
            refreshRate: mode.refreshRate)
        var shown = glass
        // Rotating the picture undoes a plane's half turn at no cost. A reflection is left to an `AdjustedDisplay`.
        if route.planeRotation.flip == .both {
            rotation = wanted.adding(.upsideDown)
        } else {
            shown.flip = route.planeRotation.flip.across(wanted)
        }
        ownGlass = shown
        consoleFlip = PlaneRotation(ofConsoleOn: route, environment.commandLine).reflection
        millimetres = route.connector.millimetres
        isFirmware = driver.isFirmware
        isOneBit = driver.isOneBit || route.plane?.isOneBit == true
    }
}
