/**
 * The formatting shortcuts. They have their own file, so that listing them does not bring CodeMirror to every screen.
 */
export const TOOL_KEYS = {
  Heading: 'Mod-Alt-2',
  Subheading: 'Mod-Alt-3',
  Bold: 'Mod-b',
  Italic: 'Mod-i',
  Link: 'Mod-k',
  Code: 'Mod-e',
  Quote: 'Mod-Shift-9',
  'Bulleted list': 'Mod-Shift-8',
  'Numbered list': 'Mod-Shift-7',
}
