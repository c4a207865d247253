extension Translation {
    static var arabic: Translation {
        Translation(
            "ar",
            """
            boot = جارٍ التشغيل
            update = جارٍ تثبيت التحديث
            shutdown = جارٍ إيقاف التشغيل
            reboot = جارٍ إعادة التشغيل
            failure = حدث خطأ
            update-note = لا تطفئ الجهاز.
            update-failure = فشل التحديث
            stopped = توقف البرنامج قبل أن ينتهي.
            done = تم
            update-done = تم تثبيت التحديث
            retry = لم ينجح ذلك. حاول مرة أخرى.
            continue = متابعة
            caps-lock = مفتاح Caps Lock مفعّل
            reveal = إظهار
            conceal = إخفاء
            help = مساعدة
            extra = إضافي
            yes = نعم
            no = لا
            close = إغلاق
            back = رجوع
            year = السنة
            month = الشهر
            day = اليوم
            hour = الساعة
            minute = الدقيقة
            details = التفاصيل
            no-details = لا شيء لعرضه بعد.
            ok = موافق
            cancel = إلغاء
            shift = Shift
            erase = حذف
            percent = {}%
            seconds-left = بقي أقل من دقيقة.
            minute-left = بقي نحو دقيقة.
            minutes-left = بقي نحو دقيقة.|بقي نحو دقيقتين.|بقي نحو {} دقائق.|بقي نحو {} دقيقة.|بقي نحو {} دقيقة.
            hours-left = بقي نحو ساعة.|بقي نحو ساعتين.|بقي نحو {} ساعات.|بقي نحو {} ساعة.|بقي نحو {} ساعة.
            size-units = بايت|كيلوبايت|ميغابايت|غيغابايت|تيرابايت
            decimal-mark = .
            size-of = {} من {}
            speed = {}/ث
            playground-radius = استدارة الزوايا
            playground-grabber = المقبض
            playground-edge = ملاصقة للحافة
            playground-dim = تعتيم الخلفية
            playground-stack = فتح لوحة أخرى
            playground-stacked = لوحة أخرى
            """)
    }
}
