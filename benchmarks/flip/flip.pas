{ A light solution to poj-1753. The first row's presses force all the others. }
var
  rows: array[0..3] of longint;
  line: string;
  row, i, tried, press, above, left, count, best: longint;
begin
  for row := 0 to 3 do
  begin
    readln(line);
    rows[row] := 0;
    for i := 1 to 4 do rows[row] := 2 * rows[row] + ord(line[i] = 'b')
  end;
  best := 99;
  for tried := 0 to 31 do
  begin
    press := tried and 15;
    above := 0;
    count := 0;
    for row := 0 to 3 do
    begin
      left := rows[row] xor (15 * (tried shr 4)) xor above xor press xor (press shl 1) xor (press shr 1);
      count := count + popcnt(dword(press));
      above := press;
      press := left and 15
    end;
    if (press = 0) and (count < best) then best := count
  end;
  if best = 99 then writeln('Impossible') else writeln(best)
end.
