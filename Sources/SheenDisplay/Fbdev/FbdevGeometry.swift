internal import CLinux
import SheenBase
import SheenRaster
import SheenSystem
import SheenValues

/// The bytes of one screenful of a framebuffer device, from its first pixel to its last.
struct FbdevPage {
    let bytes: UnsafeMutableRawBufferPointer
    /// Keeps the bytes valid.
    fileprivate let memory: Mapping
}

/// Where a framebuffer device keeps its pixels, and in what form.
struct FbdevGeometry {
    /// These drivers of fbtft claim 16 bits, and light every pixel that is not quite black.
    private static var oneBitDrivers: [String] {
        ["fb_ssd1305", "fb_ssd1306", "fb_sh1106", "fb_pcd8544", "fb_tls8204", "fb_uc1701"]
    }

    let fixed: fb_fix_screeninfo
    let variable: fb_var_screeninfo
    /// The pixel format that Sheen draws in.
    let format: PixelFormat
    /// Nil unless its pixels are black or white.
    let oneBitPacking: OneBitPage.Packing?

    /// Throws, naming the reason, unless the device has packed pixels, in true colour or of one bit.
    init(of device: Device, format override: PixelFormat?) throws(SheenError) {
        let fixed: fb_fix_screeninfo = try device.exchange(
            FBIOGET_FSCREENINFO, fb_fix_screeninfo(), to: "read its layout")
        let variable: fb_var_screeninfo = try device.screenInfo()
        self.fixed = fixed
        self.variable = variable
        func refusal(_ kind: String) -> SheenError {
            SheenError(
                "\(device.path) (\(String(cArray: fixed.id))) is \(kind); Sheen needs true colour at 16, 24 or 32 bits, or one bit"
            )
        }
        guard fixed.type == FB_TYPE_PACKED_PIXELS else { throw refusal("a planar or text device") }
        if fixed.visual <= FB_VISUAL_MONO10 && variable.bits_per_pixel == 1 && variable.xoffset == 0 {
            oneBitPacking = .bits(isSetWhite: fixed.visual == FB_VISUAL_MONO10)
        } else {
            let isOneBit = variable.bits_per_pixel == 16 && Self.oneBitDrivers.contains(String(cArray: fixed.id))
            oneBitPacking = isOneBit ? .words : nil
        }
        guard oneBitPacking == nil else {
            format = .xrgb8888
            return
        }
        guard fixed.visual == FB_VISUAL_TRUECOLOR || fixed.visual == FB_VISUAL_DIRECTCOLOR else {
            throw refusal(fixed.visual <= FB_VISUAL_MONO10 ? "a monochrome device" : "a palette device")
        }
        func channel(_ field: fb_bitfield) -> PixelFormat.Channel {
            PixelFormat.Channel(offset: Int(clamping: field.offset), length: Int(clamping: field.length))
        }
        let claimed: PixelFormat? = PixelFormat(
            bytesPerPixel: Int(clamping: (variable.bits_per_pixel &+ 7) / 8), red: channel(variable.red),
            green: channel(variable.green),
            blue: channel(variable.blue), hasAlpha: variable.transp.length > 0)
        guard let format = override ?? claimed else {
            throw refusal("in an unknown \(variable.bits_per_pixel)-bit format")
        }
        self.format = format
    }

    var name: String { String(cArray: fixed.id) }
    var size: PixelSize { PixelSize(width: Int(clamping: variable.xres), height: Int(clamping: variable.yres)) }

    /// What the driver claims, for a person who is looking for a fault.
    var summary: String {
        let channels: String = [variable.red, variable.green, variable.blue, variable.transp]
            .map { "\($0.length)@\($0.offset)" }.joined(separator: " ")
        return "\(variable.bits_per_pixel) bits, RGBA \(channels); \(fixed.line_length) bytes a line; "
            + "at \(variable.xoffset),\(variable.yoffset) in \(variable.xres_virtual)x\(variable.yres_virtual)"
    }

    var pitch: Int {
        Int(clamping: fixed.line_length != 0 ? Int64(fixed.line_length) : byteCount(ofPixels: variable.xres_virtual))
    }

    private func byteCount(ofPixels count: UInt32) -> Int64 {
        let bits = oneBitPacking == nil ? 8 * Int64(format.bytesPerPixel) : Int64(variable.bits_per_pixel)
        return (Int64(count) * bits + 7) / 8
    }

    /// The offset of the device's memory in its mapping, which must start at a page boundary.
    private var lead: Int64 { Int64(fixed.smem_start % UInt(Mapping.pageSize)) }

    var mappingLength: Int { Int(clamping: lead + Int64(fixed.smem_len)) }

    /// The screenful that starts at that row of the device's virtual screen.
    func page(atRow row: UInt32, in memory: Mapping) throws(SheenError) -> FbdevPage {
        try Image.check(size)
        let start = offset(ofRow: row)
        let rowLength = byteCount(ofPixels: variable.xres)
        let length = Int64(pitch) * Int64(size.height - 1) + rowLength
        guard start >= 0, pitch >= rowLength, length <= memory.bytes.count - start else {
            throw SheenError("\(size.text) with a pitch of \(pitch) does not fit in \(memory.bytes.count) bytes")
        }
        return FbdevPage(
            bytes: UnsafeMutableRawBufferPointer(rebasing: memory.bytes[start..<start + Int(length)]), memory: memory)
    }

    /// A surface over the screenful that starts at that row. It is not for a one-bit device.
    func surface(atRow row: UInt32, in memory: Mapping) throws(SheenError) -> Surface {
        try Surface(memory, offset: offset(ofRow: row), size: size, format: format, pitch: pitch)
    }

    private func offset(ofRow row: UInt32) -> Int {
        Int(clamping: lead &+ Int64(row) &* Int64(pitch) &+ byteCount(ofPixels: variable.xoffset))
    }

    /// The first row of a hidden page, if the device can pan to one, and then of the visible page.
    var pageRows: [UInt32] {
        let visible = UInt64(variable.yoffset)
        let height = UInt64(variable.yres)
        let hidden: UInt64 = visible >= height ? 0 : visible + height
        let fits: Bool =
            hidden + height <= variable.yres_virtual && (hidden + height) &* UInt64(pitch) <= fixed.smem_len
        let canPan: Bool = fixed.ypanstep > 0 && hidden % UInt64(fixed.ypanstep) == 0 && fits
        return canPan && oneBitPacking == nil ? [UInt32(hidden), variable.yoffset] : [variable.yoffset]
    }

    /// Whether the two differ at most in where they are panned to.
    func hasLayout(of other: FbdevGeometry) -> Bool {
        size == other.size && format == other.format && pitch == other.pitch
            && fixed.smem_start == other.fixed.smem_start
    }
}

extension DisplayInfo {
    /// The facts about the framebuffer device at a path.
    init(_ geometry: FbdevGeometry, at path: String, in environment: DisplayEnvironment) {
        self.init(
            name: path.pieces(separatedBy: "/").last ?? path, backend: "fbdev", size: geometry.size,
            format: geometry.format, rotation: environment.rotation(of: nil))
        isOneBit = geometry.oneBitPacking != nil
        isFirmware = ["simple", "EFI VGA", "VESA VGA"].contains(geometry.name)
    }
}

extension Device {
    func screenInfo() throws(SheenError) -> fb_var_screeninfo {
        try exchange(FBIOGET_VSCREENINFO, fb_var_screeninfo(), to: "read its mode")
    }
}
