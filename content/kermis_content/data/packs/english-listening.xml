<?xml version="1.0" encoding="UTF-8"?>
<!-- The voice is synthetic (Piper, the LJSpeech voice). -->
<pack title="English listening" sounds="english-listening">
  <question>
    <text>Which one is a fruit?</text>
    <answer right="yes" sound="strawberry.mp3" caption="strawberry"/>
    <answer sound="window.mp3" caption="window"/>
    <answer sound="teacher.mp3" caption="teacher"/>
  </question>
  <question>
    <text sound="fish-water.mp3" caption="Do fish live in water?"/>
    <answer right="yes">YES</answer>
    <answer>NO</answer>
  </question>
  <question>
    <text>Which one keeps you dry in the rain?</text>
    <answer right="yes" sound="raincoat.mp3" caption="raincoat"/>
    <answer sound="potato.mp3" caption="potato"/>
    <answer sound="guitar.mp3" caption="guitar"/>
  </question>
  <question>
    <text sound="elephants-wings.mp3" caption="Do elephants have wings?"/>
    <answer>YES</answer>
    <answer right="yes">NO</answer>
  </question>
  <question>
    <text>Which animal has a trunk?</text>
    <answer right="yes" sound="elephant.mp3" caption="elephant"/>
    <answer sound="penguin.mp3" caption="penguin"/>
    <answer sound="butterfly.mp3" caption="butterfly"/>
  </question>
  <question>
    <text sound="snow-cold.mp3" caption="Does snow feel cold?"/>
    <answer right="yes">YES</answer>
    <answer>NO</answer>
  </question>
  <question>
    <text>Which one has two wheels?</text>
    <answer right="yes" sound="bicycle.mp3" caption="bicycle"/>
    <answer sound="ambulance.mp3" caption="ambulance"/>
    <answer sound="computer.mp3" caption="computer"/>
  </question>
  <question>
    <text sound="cars-sleep.mp3" caption="Do cars need to sleep?"/>
    <answer>YES</answer>
    <answer right="yes">NO</answer>
  </question>
  <question>
    <text>Where do you borrow books?</text>
    <answer right="yes" sound="library.mp3" caption="library"/>
    <answer sound="station.mp3" caption="station"/>
    <answer sound="kitchen.mp3" caption="kitchen"/>
  </question>
  <question>
    <text sound="week-days.mp3" caption="Are there seven days in a week?"/>
    <answer right="yes">YES</answer>
    <answer>NO</answer>
  </question>
  <question>
    <text>Where do doctors and nurses work?</text>
    <answer right="yes" sound="hospital.mp3" caption="hospital"/>
    <answer sound="library.mp3" caption="library"/>
    <answer sound="supermarket.mp3" caption="supermarket"/>
  </question>
  <question>
    <text sound="mouse-horse.mp3" caption="Is a mouse bigger than a horse?"/>
    <answer>YES</answer>
    <answer right="yes">NO</answer>
  </question>
  <question>
    <text>Which one is a day of the week?</text>
    <answer right="yes" sound="saturday.mp3" caption="Saturday"/>
    <answer sound="december.mp3" caption="December"/>
    <answer sound="breakfast.mp3" caption="breakfast"/>
  </question>
  <question>
    <text sound="horses-english.mp3" caption="Do horses speak English?"/>
    <answer>YES</answer>
    <answer right="yes">NO</answer>
  </question>
  <question>
    <text>Which one is a month?</text>
    <answer right="yes" sound="december.mp3" caption="December"/>
    <answer sound="saturday.mp3" caption="Saturday"/>
    <answer sound="winter.mp3" caption="winter"/>
  </question>
  <question>
    <text sound="milk-cows.mp3" caption="Do cows give milk?"/>
    <answer right="yes">YES</answer>
    <answer>NO</answer>
  </question>
  <question>
    <text>Which one is a colour?</text>
    <answer right="yes" sound="purple.mp3" caption="purple"/>
    <answer sound="eleven.mp3" caption="eleven"/>
    <answer sound="shoulder.mp3" caption="shoulder"/>
  </question>
  <question>
    <text sound="apples-trees.mp3" caption="Do apples grow on trees?"/>
    <answer right="yes">YES</answer>
    <answer>NO</answer>
  </question>
  <question>
    <text>Which one is a number?</text>
    <answer right="yes" sound="eleven.mp3" caption="eleven"/>
    <answer sound="purple.mp3" caption="purple"/>
    <answer sound="tomorrow.mp3" caption="tomorrow"/>
  </question>
  <question>
    <text sound="snake-legs.mp3" caption="Does a snake have legs?"/>
    <answer>YES</answer>
    <answer right="yes">NO</answer>
  </question>
  <question>
    <text>Which one is an insect?</text>
    <answer right="yes" sound="butterfly.mp3" caption="butterfly"/>
    <answer sound="crocodile.mp3" caption="crocodile"/>
    <answer sound="kangaroo.mp3" caption="kangaroo"/>
  </question>
  <question>
    <text sound="birds-feathers.mp3" caption="Do birds have feathers?"/>
    <answer right="yes">YES</answer>
    <answer>NO</answer>
  </question>
  <question>
    <text>Which one is a musical instrument?</text>
    <answer right="yes" sound="guitar.mp3" caption="guitar"/>
    <answer sound="computer.mp3" caption="computer"/>
    <answer sound="magazine.mp3" caption="magazine"/>
  </question>
  <question>
    <text sound="triangle-sides.mp3" caption="Does a triangle have four sides?"/>
    <answer>YES</answer>
    <answer right="yes">NO</answer>
  </question>
  <question>
    <text>Which meal do you eat in the morning?</text>
    <answer right="yes" sound="breakfast.mp3" caption="breakfast"/>
    <answer sound="dinner.mp3" caption="dinner"/>
    <answer sound="mountain.mp3" caption="mountain"/>
  </question>
  <question>
    <text sound="sun-moon.mp3" caption="Is the sun smaller than the moon?"/>
    <answer>YES</answer>
    <answer right="yes">NO</answer>
  </question>
  <question>
    <text>In which room do you cook?</text>
    <answer right="yes" sound="kitchen.mp3" caption="kitchen"/>
    <answer sound="bedroom.mp3" caption="bedroom"/>
    <answer sound="garden.mp3" caption="garden"/>
  </question>
  <question>
    <text sound="sugar-sweet.mp3" caption="Is sugar sweet?"/>
    <answer right="yes">YES</answer>
    <answer>NO</answer>
  </question>
  <question>
    <text>Which one is a part of your body?</text>
    <answer right="yes" sound="shoulder.mp3" caption="shoulder"/>
    <answer sound="jacket.mp3" caption="jacket"/>
    <answer sound="window.mp3" caption="window"/>
  </question>
  <question>
    <text sound="monday-sunday.mp3" caption="Does Monday come after Sunday?"/>
    <answer right="yes">YES</answer>
    <answer>NO</answer>
  </question>
  <question>
    <text>Which one can you wear?</text>
    <answer right="yes" sound="jacket.mp3" caption="jacket"/>
    <answer sound="river.mp3" caption="river"/>
    <answer sound="lemonade.mp3" caption="lemonade"/>
  </question>
  <question>
    <text sound="drink-stones.mp3" caption="Can you drink stones?"/>
    <answer>YES</answer>
    <answer right="yes">NO</answer>
  </question>
  <question>
    <text>Which one is a season?</text>
    <answer right="yes" sound="winter.mp3" caption="winter"/>
    <answer sound="morning.mp3" caption="morning"/>
    <answer sound="yesterday.mp3" caption="yesterday"/>
  </question>
  <question>
    <text sound="twenty-twelve.mp3" caption="Is twenty more than twelve?"/>
    <answer right="yes">YES</answer>
    <answer>NO</answer>
  </question>
  <question>
    <text>Which one is a vegetable?</text>
    <answer right="yes" sound="potato.mp3" caption="potato"/>
    <answer sound="strawberry.mp3" caption="strawberry"/>
    <answer sound="chocolate.mp3" caption="chocolate"/>
  </question>
  <question>
    <text sound="potatoes-trees.mp3" caption="Do potatoes grow on trees?"/>
    <answer>YES</answer>
    <answer right="yes">NO</answer>
  </question>
  <question>
    <text>Which one can fly?</text>
    <answer right="yes" sound="butterfly.mp3" caption="butterfly"/>
    <answer sound="elephant.mp3" caption="elephant"/>
    <answer sound="bicycle.mp3" caption="bicycle"/>
  </question>
  <question>
    <text sound="shoes-hands.mp3" caption="Do people wear shoes on their hands?"/>
    <answer>YES</answer>
    <answer right="yes">NO</answer>
  </question>
  <question>
    <text>What do you call the day before today?</text>
    <answer right="yes" sound="yesterday.mp3" caption="yesterday"/>
    <answer sound="tomorrow.mp3" caption="tomorrow"/>
    <answer sound="morning.mp3" caption="morning"/>
  </question>
  <question>
    <text sound="london-england.mp3" caption="Is London in England?"/>
    <answer right="yes">YES</answer>
    <answer>NO</answer>
  </question>
  <question>
    <text>Who is your father's mother?</text>
    <answer right="yes" sound="grandmother.mp3" caption="grandmother"/>
    <answer sound="sister.mp3" caption="sister"/>
    <answer sound="cousin.mp3" caption="cousin"/>
  </question>
  <question>
    <text sound="january-last.mp3" caption="Is January the last month of the year?"/>
    <answer>YES</answer>
    <answer right="yes">NO</answer>
  </question>
  <question>
    <text>Which animal carries its baby in a pouch?</text>
    <answer right="yes" sound="kangaroo.mp3" caption="kangaroo"/>
    <answer sound="crocodile.mp3" caption="crocodile"/>
    <answer sound="penguin.mp3" caption="penguin"/>
  </question>
  <question>
    <text sound="monkeys-climb.mp3" caption="Can monkeys climb trees?"/>
    <answer right="yes">YES</answer>
    <answer>NO</answer>
  </question>
</pack>
