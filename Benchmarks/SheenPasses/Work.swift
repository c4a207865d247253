/// What a pass does.
enum Work: String {
    case colour
    case image
    case mask
    case rgb565
    case gradient
    case rotation
}
