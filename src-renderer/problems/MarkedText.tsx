import { shorten } from '@shared/wording';
import { memo } from 'react';
import { piecesAlone, piecesOf } from './difference';
import classes from './problems.module.css';

const signs: Record<string, string> = { ' ': '·', '\t': '⇥', '\n': '↵' };
const codeOf = (letter: string) => `U+${letter.codePointAt(0)!.toString(16).toUpperCase().padStart(4, '0')}`;

/** What cannot be seen: odd white space, controls, and any space but a single one between words. */
const unseen = /((?! )[\p{White_Space}\p{Cc}\p{Cf}]|(?<!\S) | (?!\S))/u;
const unseenBarSpaces = /((?! )[\p{White_Space}\p{Cc}\p{Cf}])/u;

const revealed = (text: string, pattern: RegExp) =>
  text.split(pattern).map((part, place) =>
    place % 2 === 0 ? (
      part
    ) : (
      <span key={place} className={part in signs ? classes.sign : classes.codePoint}>
        {signs[part] ?? codeOf(part)}
      </span>
    ),
  );

interface Props {
  text: string;
  /** The text to compare it with, such as its suggested replacement. */
  other: string | null;
  tone: 'wrong' | 'right' | 'other';
}

/** A cell with the letters marked that another lacks, and with its invisible ones made visible. */
export const MarkedText = memo(function MarkedText({ text, other, tone }: Props) {
  if (text === '') return <span className={classes.blank}>blank</span>;
  return (
    <span className={classes.text} data-tone={tone} title={text.length > 70 ? shorten(text, 1000) : undefined}>
      {(other === null ? piecesAlone(text) : piecesOf(text, other)).map((piece, place, { length }) =>
        piece.differs ? (
          <mark key={place}>{revealed(piece.text, unseen)}</mark>
        ) : (
          <span key={place}>{revealed(piece.text, length === 1 ? unseen : unseenBarSpaces)}</span>
        ),
      )}
    </span>
  );
});
