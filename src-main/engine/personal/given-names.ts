import { folded } from '../facts/names';

/** Common given names of many languages, without accents. Those that are also everyday words or places are left out. */
export const givenNames = new Set(
  `aaron abdul abigail adam adrian agnieszka ahmad ahmed aisha akira alan albert alberto alejandro alessandro alex
  alexander alexandra ali alice alicia alison amanda amelia amir amit amy ana anders andre andrea andreas andrew andrzej
  andy angela anil anita anja ann anna anne annie anthony antoine antonio arjun arthur ashley barbara ben benjamin beth
  betty bob brandon brenda brian bruce bruno camille carl carla carlos carmen carol caroline catherine charles charlie
  chen chiara chloe chris christina christine christopher claire clara claudia colin craig cynthia dan daniel daniela
  dave david deborah debra deepak denise dennis diana diane diego dmitri donald donna dorothy douglas dylan eduardo
  edward elena elizabeth ella ellen emily emma eric erik ethan eva eve evelyn fatima felix fernando fiona francesca
  francesco francisco francois fred gabriel gabriela gary george gerald giovanni giulia giuseppe gloria graham greg
  gregory hannah hans harold harry hassan heather heidi helen helga henry hiroshi hugo ian ibrahim igor ines ingrid irene
  irina isabel isabella isabelle ivan jack jacob jacqueline jacques jake james jamie jane janet janice jason javier jean
  jeff jeffrey jennifer jenny jens jeremy jerry jessica jill jim joan joanna joao joe johan johannes john jonas jonathan
  jorge jose joseph josh joshua joyce juan judith judy julia julie jurgen justin karen karl katarzyna kate katherine
  kathleen kathryn katie keith kelly kenji kenneth kevin kimberly klaus krzysztof kyle larry lars laura lauren lawrence
  leah lena leo liam linda lisa louis louise luca lucas lucia lucy luis lukas luke manuel marc marco marek margaret maria
  marie marilyn mario markus marta martha martin mary mateo matt matteo matthew matthias megan mehmet mei melissa mia
  michael michel michelle miguel mike mohamed mohammad mohammed monica monika muhammad mustafa nancy natalia natalie
  natasha nathalie nathan neha neil nicholas nick nicolas nicole nina noah olga oliver olivia omar oscar pablo pamela
  paolo patricia patrick paul paula pedro peter petra philip philippe pierre piotr pooja priya rachel rafael rahul raj
  rajesh ralph ravi raymond rebecca ricardo richard robert roberto roger ronald roy russell ruth ryan sabine sally sam
  samantha samuel sandra sanjay sara sarah scott sean sebastian sergei sergio sharon shirley silvia simon sophia sophie
  stefan stephanie stephen steve steven sunil susan susanne sven svetlana takashi tatiana teresa terry theresa thomas tim
  timothy tina tom tomasz tony tyler ursula valentina vanessa victor vijay vincent vladimir walter wayne wei wendy
  william wolfgang yuki yusuf zachary zoe`.split(/\s+/),
);

export const isGivenName = (word: string): boolean => givenNames.has(folded(word));
