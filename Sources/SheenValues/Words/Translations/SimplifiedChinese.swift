extension Translation {
    static var simplifiedChinese: Translation {
        Translation(
            "zh",
            """
            boot = 正在启动
            update = 正在安装更新
            shutdown = 正在关机
            reboot = 正在重新启动
            failure = 出现错误
            update-note = 请勿关闭电源。
            update-failure = 更新失败
            stopped = 程序在完成前已停止。
            done = 完成
            update-done = 更新已安装
            retry = 未能成功，请重试。
            continue = 继续
            caps-lock = 大写锁定已开启
            reveal = 显示
            conceal = 隐藏
            help = 帮助
            extra = 其他
            yes = 是
            no = 否
            close = 关闭
            back = 返回
            year = 年
            month = 月
            day = 日
            hour = 时
            minute = 分
            details = 详细信息
            no-details = 暂无内容。
            ok = 确定
            cancel = 取消
            shift = Shift
            erase = 删除
            percent = {}%
            seconds-left = 剩余不到 1 分钟。
            minute-left = 剩余约 1 分钟。
            minutes-left = 剩余约 {} 分钟。
            hours-left = 剩余约 {} 小时。
            size-units = B|kB|MB|GB|TB
            decimal-mark = .
            size-of = {} / {}
            speed = {}/秒
            playground-radius = 圆角半径
            playground-grabber = 拖动条
            playground-edge = 贴靠边缘
            playground-dim = 调暗背景
            playground-stack = 再打开一个面板
            playground-stacked = 另一个面板
            """)
    }
}
