/** Two pixels wide and one high. */
export const PNG = Buffer.from(
  'iVBORw0KGgoAAAANSUhEUgAAAAIAAAABCAIAAAB7QOjdAAAAD0lEQVR4nGPwDrq2YNl/AArmA7lw4f3hAAAAAElFTkSuQmCC',
  'base64',
)
