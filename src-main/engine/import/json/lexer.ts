/** Tells the punctuation of JSON from what lies in strings and comments, a character at a time. */
export class Lexer {
  state: 'code' | 'string' | 'escape' | 'comment' = 'code';

  /** Whether the character is code other than white space. The one that opens a string or a comment is. */
  isCode(character: string): boolean {
    const { state } = this;
    if (state === 'code') {
      if (character === '"') this.state = 'string';
      else if (character === '/') this.state = 'comment';
      return character > ' ';
    }
    if (state === 'comment') this.state = character === '\n' ? 'code' : 'comment';
    else if (state === 'escape') this.state = 'string';
    else this.state = character === '"' ? 'code' : character === '\\' ? 'escape' : 'string';
    return false;
  }
}
