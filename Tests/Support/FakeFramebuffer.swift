import CLinux
import Sheen
import Testing

final class FakeFramebuffer: FakeNode {
    var fixed = fb_fix_screeninfo()
    var variable = fb_var_screeninfo()
    var refusesToPan = false
    var pans = 0
    /// Each level that it has been asked to blank to.
    var blanks: [Int] = []
    let memory: Mapping
    let format: PixelFormat

    /// 180 × 120, at an offset in a larger virtual screen that does not start on a page.
    init(_ format: PixelFormat = .xrgb8888, canPan: Bool = false) throws {
        self.format = format
        fixed.line_length = 768
        fixed.smem_start = 0x10_0040
        fixed.smem_len = 768 * 250
        fixed.ypanstep = canPan ? 1 : 0
        fixed.visual = UInt32(FB_VISUAL_TRUECOLOR)
        variable.xres = 180
        variable.yres = 120
        variable.xoffset = 5
        variable.yoffset = 3
        variable.yres_virtual = 250
        let fields = [format.red, format.green, format.blue].map {
            fb_bitfield(offset: UInt32($0.offset), length: UInt32($0.length), msb_right: 0)
        }
        variable.red = fields[0]
        variable.green = fields[1]
        variable.blue = fields[2]
        variable.bits_per_pixel = UInt32(8 * format.bytesPerPixel)
        memory = try Mapping(zeroedBytes: 0x40 + 768 * 250)
        memory.bytes.initializeMemory(as: UInt8.self, repeating: FakeGPU.marker)
    }

    var visible: Surface {
        try! Surface(
            memory, offset: 0x40 + Int(variable.yoffset) * 768 + 5 * format.bytesPerPixel,
            size: PixelSize(width: 180, height: 120), format: format, pitch: 768)
    }

    override func map(_ count: Int) -> Mapping { memory }

    override func control(_ request: UInt32, _ argument: UnsafeMutableRawPointer?) -> Errno? {
        switch Int32(request) {
        case FBIOGET_FSCREENINFO: argument!.storeBytes(of: fixed, as: fb_fix_screeninfo.self)
        case FBIOGET_VSCREENINFO: argument!.storeBytes(of: variable, as: fb_var_screeninfo.self)
        case FBIOPAN_DISPLAY where fixed.ypanstep > 0 && !refusesToPan:
            variable.yoffset = argument!.load(as: fb_var_screeninfo.self).yoffset
            pans = pans + 1
        case FBIOBLANK: blanks.append(Int(bitPattern: argument))
        case FBIOPUT_VSCREENINFO: Issue.record("the mode was set")
        default: return .invalidArgument
        }
        return nil
    }
}
