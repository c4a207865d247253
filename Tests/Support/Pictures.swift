import Foundation
import Sheen
import SheenKernels
import Testing

extension UInt32 {
    static let red: UInt32 = 0xFFFF_0000
    static let lime: UInt32 = 0xFF00_FF00
    static let blue: UInt32 = 0xFF00_00FF

    /// Blue, green, red and alpha.
    var channels: [Int] { [0, 8, 16, 24].map { Int(self >> $0 & 0xFF) } }

    init(channels: [Int]) { self = channels.reversed().reduce(0) { $0 << 8 | UInt32($1 & 0xFF) } }
}

extension Image {
    /// The largest and the mean difference in any colour channel.
    func difference(from other: Image) -> (largest: Int, mean: Double) {
        guard size == other.size else { return (255, 255) }
        var largest = 0
        var total = 0
        for y in 0..<size.height where !plane.row(y).elementsEqual(other.plane.row(y)) {
            for x in 0..<size.width where self[x, y] != other[x, y] {
                let worst = zip(self[x, y].channels, other[x, y].channels).prefix(3).map { abs($0 - $1) }.max()!
                largest = max(largest, worst)
                total = total + worst
            }
        }
        return (largest, Double(total) / Double(size.width * size.height))
    }

    /// The largest difference in any colour channel at the middles of a row of tiles, each 16 pixels square.
    func difference(fromTiles colors: [UInt32]) -> Int {
        colors.enumerated().flatMap { zip(self[8 + 16 * $0, 8].channels, $1.channels).prefix(3) }.map { abs($0 - $1) }
            .max()!
    }

    /// Around all pixels of that colour.
    func area(of color: UInt32) -> PixelRect {
        var area = PixelRect.empty
        for y in 0..<size.height {
            let row = plane.row(y)
            guard let first = row.firstIndex(of: color), let last = row.lastIndex(of: color) else { continue }
            area = area.union(PixelRect(minX: first, minY: y, maxX: last + 1, maxY: y + 1))
        }
        return area
    }

    /// As a display of that format and rotation holds it.
    func converted(to format: PixelFormat, rotation: Rotation = .upright) throws -> Image {
        let surface = try Surface(size: rotation.apply(to: size), format: format)
        surface.write(plane, at: PixelRect(size: surface.size), rotation: rotation, kernels: .best)
        return surface.picture()
    }

    func mirrored(horizontally: Bool, vertically: Bool) -> Image {
        guard horizontally || vertically else { return self }
        return mapped { x, y in self[horizontally ? size.width - 1 - x : x, vertically ? size.height - 1 - y : y] }
    }

    /// As a panel of one bit shows it, by the rule of the kernel's `drm_fb_xrgb8888_to_mono`.
    func cutAtHalfBrightness() -> Image {
        mapped { x, y in
            let pixel = self[x, y]
            let grey = (3 * (pixel >> 16 & 0xFF) + 6 * (pixel >> 8 & 0xFF) + pixel & 0xFF) / 10
            return grey >= 128 ? 0xFFFF_FFFF : 0xFF00_0000
        }
    }

    /// Another of its size.
    func mapped(_ pixel: (_ x: Int, _ y: Int) -> UInt32) -> Image {
        Image(validSize: size) { plane in
            for y in 0..<size.height { for x in 0..<size.width { plane[x, y] = pixel(x, y) } }
        }
    }

    /// Keeps it for a person to look at.
    @discardableResult
    func saveAsFailure(_ name: String) throws -> String {
        try Files.makeDirectory("\(Project.root)/.build/failures")
        let path = "\(Project.root)/.build/failures/\(name).png"
        try Files.write(png(), to: path)
        return path
    }
}

/// Compares with Tests/Golden/NAME.png, byte for byte. `make goldens` draws those afresh.
func expectGolden(_ picture: Image, _ name: String, sourceLocation: SourceLocation = #_sourceLocation) throws {
    let path = "\(Project.root)/Tests/Golden/\(name).png"
    if ThisProcess.environment("SHEEN_REDRAW_GOLDENS") != nil { try Files.write(picture.png(), to: path) }
    let golden = try Image(decoding: Files.read(path, limit: 1 << 24))
    guard picture != golden else { return }
    Issue.record(
        "\(name) differs by \(picture.difference(from: golden)); see \(try picture.saveAsFailure(name))",
        sourceLocation: sourceLocation)
}

extension Scene {
    convenience init(_ width: Int, _ height: Int, scale: Double = 1, fonts: FontFamily? = nil, _ layers: Layer...) {
        self.init(size: PixelSize(width: width, height: height), scale: scale, fonts: fonts)
        root.sublayers = layers
    }

    func picture(at time: Double) throws -> Image {
        update(at: time)
        return try picture()
    }
}

func makeLayer(_ x: Double, _ y: Double, _ width: Double, _ height: Double, fill: Fill? = nil, radius: Double = 0)
    -> Layer
{
    let layer = Layer()
    layer.frame = Rect(x: x, y: y, width: width, height: height)
    layer.fill = fill
    layer.cornerRadius = radius
    return layer
}

extension Surface {
    var bytes: [UInt8] { withUnsafeMutableBytes { Array($0) } }
}
