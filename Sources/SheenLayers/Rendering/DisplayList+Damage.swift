import SheenRaster
import SheenValues

extension DisplayList {
    /// Adds every pixel in which this list's picture may differ from the older one's.
    ///
    /// Items that both lists have, in the same order, draw alike; so a pixel that only such items touch is unchanged.
    /// The middle of an item is unchanged too if only its left and right ends have moved.
    @_optimize(speed)
    func addDamage(since olderList: DisplayList, to damage: inout Region) {
        let new = items.span
        let old = olderList.items.span
        var next = 0
        for index in new.indices {
            var match = next
            while match < old.count && !(old[match].bounds == new[index].bounds && old[match] == new[index]) {
                match += 1
            }
            if match < old.count {
                for skipped in next..<match { damage.add(old[skipped].bounds) }
                next = match + 1
            } else if next < old.count, let middle = new[index].middle(sharedWith: old[next]) {
                new[index].bounds.union(old[next].bounds).forEachPart(outside: middle) { damage.add($0) }
                next += 1
            } else {
                damage.add(new[index].bounds)
            }
        }
        for skipped in next..<old.count { damage.add(old[skipped].bounds) }
    }
}
