import SheenBase

extension Color {
    /// Reads a colour as CSS writes it: by its name, in hexadecimal, or as `rgb()` or `hsl()`. Design programs copy
    /// six digits with no `#`, so those count too.
    package init?(css typed: String) {
        let text = typed.trimmed.asciiLowercased
        let color: Color? =
            if let (name, arguments) = text.split(before: "(") {
                Self.function(name.trimmed, arguments)
            } else if text.hasPrefix("#") {
                Color(
                    text.utf8.count == 5 ? String(utf8: text.utf8.flatMap { $0.isHexDigit ? [$0, $0] : [$0] }) : text)
            } else {
                Self.named(text) ?? (text.utf8.count == 6 ? Color("#" + text) : nil)
            }
        guard let color else { return nil }
        self = color
    }

    private static func named(_ name: String) -> Color? {
        for entry in names.utf8.split(whereSeparator: { $0.isBlank }) {
            if let digits = String(utf8: entry).after(name + "#") { return Color("#" + digits) }
        }
        return nil
    }

    /// - Parameter arguments: With their brackets.
    private static func function(_ name: String, _ arguments: String) -> Color? {
        let words = arguments.utf8.dropFirst().dropLast().split { $0.isBlank || ",/".utf8.contains($0) }
        let isHue = name == "hsl" || name == "hsla"
        guard isHue || name == "rgb" || name == "rgba", arguments.hasSuffix(")"), (3...4).contains(words.count) else {
            return nil
        }
        var parts: [Double] = [0, 0, 0, 1]
        let wholes: [Double] = isHue ? [360, 100, 100, 1] : [255, 255, 255, 1]
        for index in words.indices {
            let word = String(utf8: words[index])
            let unit = word.hasSuffix("%") ? 1 : word.hasSuffix("deg") ? 3 : 0
            guard let number = Double(decimal: String(utf8: word.utf8.dropLast(unit))) else { return nil }
            parts[index] = number / (unit == 1 ? 100 : wholes[index])
            guard (0...1).contains(parts[index]) else { return nil }
        }
        guard isHue else { return Color(red: parts[0], green: parts[1], blue: parts[2], alpha: parts[3]) }
        return Color(hue: parts[0], saturation: parts[1], lightness: parts[2]).withAlpha(parts[3])
    }

    private init(hue: Double, saturation: Double, lightness: Double) {
        let swing = saturation * min(lightness, 1 - lightness)
        func component(peakingAt peak: Double) -> Double {
            let distance = min(abs(hue - peak), 1 - abs(hue - peak))
            return lightness + swing * (3 - 12 * distance).clamped(to: -1...1)
        }
        self.init(red: component(peakingAt: 0), green: component(peakingAt: 1 / 3), blue: component(peakingAt: 2 / 3))
    }

    private static var names: String {
        """
        aliceblue#f0f8ff antiquewhite#faebd7 aqua#00ffff aquamarine#7fffd4 azure#f0ffff beige#f5f5dc bisque#ffe4c4
        black#000000 blanchedalmond#ffebcd blue#0000ff blueviolet#8a2be2 brown#a52a2a burlywood#deb887
        cadetblue#5f9ea0 chartreuse#7fff00 chocolate#d2691e coral#ff7f50 cornflowerblue#6495ed cornsilk#fff8dc
        crimson#dc143c cyan#00ffff darkblue#00008b darkcyan#008b8b darkgoldenrod#b8860b darkgray#a9a9a9
        darkgreen#006400 darkgrey#a9a9a9 darkkhaki#bdb76b darkmagenta#8b008b darkolivegreen#556b2f darkorange#ff8c00
        darkorchid#9932cc darkred#8b0000 darksalmon#e9967a darkseagreen#8fbc8f darkslateblue#483d8b
        darkslategray#2f4f4f darkslategrey#2f4f4f darkturquoise#00ced1 darkviolet#9400d3 deeppink#ff1493
        deepskyblue#00bfff dimgray#696969 dimgrey#696969 dodgerblue#1e90ff firebrick#b22222 floralwhite#fffaf0
        forestgreen#228b22 fuchsia#ff00ff gainsboro#dcdcdc ghostwhite#f8f8ff gold#ffd700 goldenrod#daa520 gray#808080
        green#008000 greenyellow#adff2f grey#808080 honeydew#f0fff0 hotpink#ff69b4 indianred#cd5c5c indigo#4b0082
        ivory#fffff0 khaki#f0e68c lavender#e6e6fa lavenderblush#fff0f5 lawngreen#7cfc00 lemonchiffon#fffacd
        lightblue#add8e6 lightcoral#f08080 lightcyan#e0ffff lightgoldenrodyellow#fafad2 lightgray#d3d3d3
        lightgreen#90ee90 lightgrey#d3d3d3 lightpink#ffb6c1 lightsalmon#ffa07a lightseagreen#20b2aa
        lightskyblue#87cefa lightslategray#778899 lightslategrey#778899 lightsteelblue#b0c4de lightyellow#ffffe0
        lime#00ff00 limegreen#32cd32 linen#faf0e6 magenta#ff00ff maroon#800000 mediumaquamarine#66cdaa
        mediumblue#0000cd mediumorchid#ba55d3 mediumpurple#9370db mediumseagreen#3cb371 mediumslateblue#7b68ee
        mediumspringgreen#00fa9a mediumturquoise#48d1cc mediumvioletred#c71585 midnightblue#191970 mintcream#f5fffa
        mistyrose#ffe4e1 moccasin#ffe4b5 navajowhite#ffdead navy#000080 oldlace#fdf5e6 olive#808000 olivedrab#6b8e23
        orange#ffa500 orangered#ff4500 orchid#da70d6 palegoldenrod#eee8aa palegreen#98fb98 paleturquoise#afeeee
        palevioletred#db7093 papayawhip#ffefd5 peachpuff#ffdab9 peru#cd853f pink#ffc0cb plum#dda0dd powderblue#b0e0e6
        purple#800080 rebeccapurple#663399 red#ff0000 rosybrown#bc8f8f royalblue#4169e1 saddlebrown#8b4513
        salmon#fa8072 sandybrown#f4a460 seagreen#2e8b57 seashell#fff5ee sienna#a0522d silver#c0c0c0 skyblue#87ceeb
        slateblue#6a5acd slategray#708090 slategrey#708090 snow#fffafa springgreen#00ff7f steelblue#4682b4 tan#d2b48c
        teal#008080 thistle#d8bfd8 tomato#ff6347 turquoise#40e0d0 violet#ee82ee wheat#f5deb3 white#ffffff
        whitesmoke#f5f5f5 yellow#ffff00 yellowgreen#9acd32
        transparent#00000000
        """
    }
}
