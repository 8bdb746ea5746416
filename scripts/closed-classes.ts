import type { WordClass } from '../shared/products/glossary/word-facts.ts';

/**
 * Grammatical words, in Traditional characters. The dictionaries give a word one tag, from news
 * text, and so miss or mistake many of formal prose and of talk. These lists overrule them.
 */
export const CLOSED_CLASSES: Partial<Record<WordClass, string>> = {
  function: `
    的 之 了 著 過 嗎 呢 吧 啊 啦 喔 哦 耶 欸 嘛 呀 矣 乎 云云 者 等 等等 等語 第 所
    是 係 為 爲 有 在 於 于 以 依 按 由 自 從 至 向 往 對 把 將 給 讓 使 令 跟 同 與 和 及 暨 或 並 而 且 但 惟 唯
    則 即 乃 故 因 若 如 倘 雖 縱 然 況 又 亦 也 都 均 皆 就 才 還 卻 仍 尚 已 曾 業 經 業經 業據 據 爰 茲 嗣 旋 遂 俟 迄
    應 須 需 得 可 能 會 要 想 該 此 這 那 哪 其 某 各 每 另 彼 伊 渠 我 你 妳 您 他 她 它 誰 啥 何 予 予以 加以
    很 太 最 更 較 甚 頗 只 僅 約 逾 沒 沒有 說 稱 去 來 到 做 時 後 起 止 個 些 屬 非屬 係屬 具有 有無 是否
    我們 你們 他們 她們 自己 大家 什麼 甚麼 怎麼 這個 那個 這些 那些 這樣 那樣 這種 那種 一個 一些 一下 一點 一樣 一堆
    其他 其它 其餘 其中 任何 上開 前開 前揭 上揭 首揭 上述 前述 上列 下列 左列 右列 如下 前項 前條 前款 系爭 本件 本案
    彼等 渠等 伊等 斯時 就此 揆諸 足認 足見 還會 只會 只能 才能 沒人 有人 其他人
    該等 各該 所謂 所稱 所定 所示 所述 所載 所為 所列 有關 關於 以上 以下 以內 以外 之前 之後 以前 以後 之間
    就是 不是 也是 還是 只是 都是 可以 可能 應該 不會 不能 不要 不得 不可 無法 必須 真的 覺得 知道 現在 今天 昨天 明天`,
  adverb: '不 未 非 無 被 再 免',
  bound: '上 下 中 內 外 前 間 裡 條 項 款 號 字 頁 年 月 日 元 份 件 次 本 名 位 張 紙 種',
};
