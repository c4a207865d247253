extension Translation {
    static var traditionalChinese: Translation {
        Translation(
            "zh-tw",
            """
            boot = 正在啟動
            update = 正在安裝更新
            shutdown = 正在關機
            reboot = 正在重新啟動
            failure = 發生錯誤
            update-note = 請勿關閉電源。
            update-failure = 更新失敗
            stopped = 程式在完成前已停止。
            done = 完成
            update-done = 更新已安裝
            retry = 未能成功，請再試一次。
            continue = 繼續
            caps-lock = 大寫鎖定已開啟
            reveal = 顯示
            conceal = 隱藏
            help = 說明
            extra = 其他
            yes = 是
            no = 否
            close = 關閉
            back = 返回
            year = 年
            month = 月
            day = 日
            hour = 時
            minute = 分
            details = 詳細資料
            no-details = 目前沒有內容。
            ok = 確定
            cancel = 取消
            shift = Shift
            erase = 刪除
            percent = {}%
            seconds-left = 剩餘不到 1 分鐘。
            minute-left = 剩餘約 1 分鐘。
            minutes-left = 剩餘約 {} 分鐘。
            hours-left = 剩餘約 {} 小時。
            size-units = B|kB|MB|GB|TB
            decimal-mark = .
            size-of = {} / {}
            speed = {}/秒
            playground-radius = 圓角半徑
            playground-grabber = 拖曳列
            playground-edge = 貼齊邊緣
            playground-dim = 調暗背景
            playground-stack = 再開啟一個面板
            playground-stacked = 另一個面板
            """)
    }
}
