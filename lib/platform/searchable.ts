/** Latin letters whose stroke or ligature Unicode does not take apart. */
const PLAIN_LETTERS: Record<string, string> = { æ: 'ae', œ: 'oe', ø: 'o', ł: 'l', đ: 'd', ð: 'd', ħ: 'h' }

const ACCENTED_LATIN_OR_GREEK = /([a-zα-ω])[\u0300-\u036f]+/g

/** Russian is mostly written without the dots of ё. The marks of й and ї make letters of their own. */
const DOTTED_CYRILLIC_E = /(\u0435)\u0308/g

const HEBREW_AND_ARABIC_VOWEL_MARKS = /[\u0591-\u05bd\u05bf\u05c1\u05c2\u05c4\u05c5\u05c7\u064b-\u0652\u0670]/g

/** A text in one letter case, as titles and paths are stored for searching. */
export function foldCase(text: string): string {
  // Lower-casing alone would not match ß with ss, ı with I, İ with i, or a Greek final sigma with the other one.
  return text.normalize('NFKC').toUpperCase().toLowerCase().replaceAll('i\u0307', 'i').replaceAll('ς', 'σ')
}

/** Drops from a `foldCase` text the marks that people leave out as they type. Others, as in が and कु, tell words apart. */
export function withoutAccents(text: string): string {
  return text
    .normalize('NFD')
    .replace(/[æœøłđðħ]/g, (letter) => PLAIN_LETTERS[letter] ?? letter)
    .replace(ACCENTED_LATIN_OR_GREEK, '$1')
    .replace(DOTTED_CYRILLIC_E, '$1')
    .replace(HEBREW_AND_ARABIC_VOWEL_MARKS, '')
    .normalize('NFC')
}

/** The form in which every search compares what was typed with what it looks through. */
export function searchForm(text: string): string {
  return withoutAccents(foldCase(text))
}
