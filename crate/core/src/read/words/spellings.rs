//! Words in dates that CLDR does not have: older and everyday spellings, and the words around numbers.

use super::meaning::{Meaning, UnitWord};
use crate::pattern::Reign;
use crate::read::layout::fields::Clock;

/// A language, then names with the number of their month. Any clear start of a full name is read anyway.
pub const MONTHS: &[(&str, &str)] = &[
    ("de", "jaenner 1 jaen 1 feber 2 mrz 3 maerz 3 maer 3"),
    ("es", "setiembre 9 mzo 3 agto 8 sbre 9 obre 10 nbre 11 dbre 12"),
    ("fr", "jun 6 jul 7"),
    ("nl", "mrt 3"),
    ("id", "pebruari 2 peb 2 agt 8 ags 8 nopember 11 nop 11"),
    (
        "ru",
        "январе 1 феврале 2 мрт 3 марте 3 апреле 4 мае 5 июне 6 июле 7 августе 8 сентябре 9 октябре 10 нбр 11 ноябре 11 декабре 12",
    ),
    ("cs", "čec 7"),
    ("sr", "mart 3 avgust 8 septembar 9 oktobar 10 novembar 11 decembar 12"),
    ("hi", "फरवरी 2 सितम्बर 9 अक्तूबर 10 नवम्बर 11 दिसम्बर 12"),
    ("he", "מרס 3 במרס 3"),
];

/// The same for weekdays, where Monday is 1.
pub const WEEKDAYS: &[(&str, &str)] = &[
    ("en", "weds 3"),
    ("de", "sonnabend 6"),
    ("pt", "segunda 1 terça 2 quarta 3 quinta 4 sexta 5"),
    ("ru", "пнд 1 втр 2 срд 3 среду 3 чтв 4 птн 5 пятницу 5 сбт 6 субботу 6 вск 7"),
    ("uk", "пнд 1 втр 2 срд 3 середу 3 чтв 4 чтр 4 птн 5 пʼятницю 5 сбт 6 суботу 6 ндл 7 неділю 7"),
    ("pl", "pn 1 środę 3 cz 4 sb 6 sobotę 6 nd 7 ndz 7 niedzielę 7"),
    ("cs", "středu 3 sobotu 6 neděli 7"),
    ("sr", "ponedeljak 1 sreda 3 nedelja 7"),
    ("id", "jum'at 5 ahad 7"),
    ("tr", "pts 1 çrş 3 prş 4 cts 6"),
    ("ja", "月曜 1 火曜 2 水曜 3 木曜 4 金曜 5 土曜 6 日曜 7"),
    ("zh", "星期天 7 周天 7 礼拜一 1 礼拜二 2 礼拜三 3 礼拜四 4 礼拜五 5 礼拜六 6 礼拜天 7 礼拜日 7"),
];

/// Words with spaces between; `_` stands for a space within one.
pub const OTHERS: &[(Meaning, &str)] = &[
    (
        Meaning::Period(Clock::Am),
        "a a.m. vorm. vormittags morgens in_the_morning du_matin de_la_mañana de_la_madrugada \
      da_manhã da_madrugada di_mattina утра ранку pagi 凌晨 早上 早晨 清晨 새벽 아침",
    ),
    (
        Meaning::Period(Clock::Pm),
        "p p.m. nachm. nachmittags in_the_afternoon de_l'après-midi de_la_tarde da_tarde del_pomeriggio sore",
    ),
    (Meaning::Period(Clock::Midday), "中午 낮 дня mittags siang"),
    (Meaning::Period(Clock::Evening), "in_the_evening abends du_soir di_sera вечера вечора 傍晚 晚上 晚 晚间 저녁"),
    (Meaning::Period(Clock::Night), "at_night nachts de_la_noche da_noite ночи ночі malam 夜里 밤"),
    (Meaning::Period(Clock::Noon), "noon midday midi mittag mediodía meio-dia mezzogiorno полдень 正午 정오"),
    (Meaning::Period(Clock::Midnight), "midnight minuit mitternacht medianoche meia-noite mezzanotte полночь 자정"),
    (
        Meaning::Joiner,
        "at of on the day am den dem der vom um le du à el del a_la a_las de em às as il lì alle ore om op o \
      dnia godz. godzinie в во об о у kl. klo klockan klokken d. dne dňa v ve la ora στις saat pukul pkl. jam tanggal ngày g.",
    ),
    (Meaning::Suffix, "г. года год р. року рік r. roku rok godine d."),
    (Meaning::Ordinal, "st nd rd th ro do to er re ère e ème eme ste de te º ª o η ης го е ое й én án je ji i a"),
    (Meaning::CommonEra, "ad a.d. ce c.e. anno_domini 公元 西元 西暦 서기 ค.ศ. พ.ศ."),
    (Meaning::Unit(UnitWord::Year), "年 년"),
    (Meaning::Unit(UnitWord::Month), "月 월"),
    (Meaning::Unit(UnitWord::Day), "日 号 號 일"),
    (Meaning::LeadingUnit(UnitWord::Year), "năm"),
    (Meaning::LeadingUnit(UnitWord::Month), "tháng thg"),
    (Meaning::Unit(UnitWord::Hour), "h u 時 时 点 點 시 ч"),
    (Meaning::Unit(UnitWord::Minute), "m min mn 分 분 мин"),
    (Meaning::Unit(UnitWord::Second), "s sec 秒 초 сек"),
    (Meaning::OClock, "o'clock uhr uur h hs horas heures heure ч часов น. val."),
    (Meaning::Hours, "hrs hr hours"),
    (Meaning::Reign(Reign::MEIJI), "明治 ㍾ m"),
    (Meaning::Reign(Reign::TAISHO), "大正 ㍽ t"),
    (Meaning::Reign(Reign::MINGUO), "民國 民国"),
    (Meaning::Reign(Reign::SHOWA), "昭和 ㍼ s"),
    (Meaning::Reign(Reign::HEISEI), "平成 ㍻ h"),
    (Meaning::Reign(Reign::REIWA), "令和 ㋿ r"),
];
