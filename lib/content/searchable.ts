/** The form in which titles and paths are stored for searching, and so the form that a search must take. */
export function searchable(text: string): string {
  // Lower case alone keeps ß from ss, ı from I, İ from i, and a Greek word's last sigma from the others.
  return text.normalize('NFKC').toUpperCase().toLowerCase().replaceAll('i\u0307', 'i').replaceAll('ς', 'σ')
}
