<?xml version="1.0" encoding="UTF-8"?>
<pack title="General knowledge">
  <question>
    <text>Which planet is closest to the Sun?</text>
    <answer right="yes">Mercury</answer>
    <answer>Venus</answer>
    <answer>Mars</answer>
    <answer>Neptune</answer>
  </question>
  <question>
    <text>Which planet is called the Red Planet?</text>
    <answer right="yes">Mars</answer>
    <answer>Venus</answer>
    <answer>Saturn</answer>
    <answer>Uranus</answer>
  </question>
  <question>
    <text>Which is the largest planet in our solar system?</text>
    <answer right="yes">Jupiter</answer>
    <answer>Saturn</answer>
    <answer>Neptune</answer>
    <answer>Uranus</answer>
  </question>
  <question>
    <text>About how long does sunlight take to reach the Earth?</text>
    <answer right="yes">8 minutes</answer>
    <answer>8 seconds</answer>
    <answer>8 hours</answer>
    <answer>8 days</answer>
  </question>
  <question>
    <text>Who was the first person to walk on the Moon?</text>
    <answer right="yes">Neil Armstrong</answer>
    <answer>Yuri Gagarin</answer>
    <answer>Buzz Aldrin</answer>
    <answer>Michael Collins</answer>
  </question>
  <question>
    <text>How many legs does a spider have?</text>
    <answer right="yes">8</answer>
    <answer>6</answer>
    <answer>10</answer>
    <answer>12</answer>
  </question>
  <question>
    <text>How many hearts does an octopus have?</text>
    <answer right="yes">3</answer>
    <answer>1</answer>
    <answer>2</answer>
    <answer>8</answer>
  </question>
  <question>
    <text>Which of these animals is a mammal?</text>
    <answer right="yes">Dolphin</answer>
    <answer>Shark</answer>
    <answer>Penguin</answer>
    <answer>Turtle</answer>
  </question>
  <question>
    <text>Which of these mammals lays eggs?</text>
    <answer right="yes">Platypus</answer>
    <answer>Hedgehog</answer>
    <answer>Beaver</answer>
    <answer>Armadillo</answer>
  </question>
  <question>
    <text>What does a giant panda mostly eat?</text>
    <answer right="yes">Bamboo</answer>
    <answer>Eucalyptus</answer>
    <answer>Salmon</answer>
    <answer>Berries</answer>
  </question>
  <question>
    <text>Which animal leaves cube-shaped droppings?</text>
    <answer right="yes">Wombat</answer>
    <answer>Koala</answer>
    <answer>Badger</answer>
    <answer>Llama</answer>
  </question>
  <question>
    <text>Which of these birds cannot fly?</text>
    <answer right="yes">Ostrich</answer>
    <answer>Flamingo</answer>
    <answer>Pelican</answer>
    <answer>Albatross</answer>
  </question>
  <question>
    <text>Which tree grows from an acorn?</text>
    <answer right="yes">Oak</answer>
    <answer>Elm</answer>
    <answer>Ash</answer>
    <answer>Pine</answer>
  </question>
  <question>
    <text>Which gas makes up most of the air we breathe?</text>
    <answer right="yes">Nitrogen</answer>
    <answer>Oxygen</answer>
    <answer>Hydrogen</answer>
    <answer>Helium</answer>
  </question>
  <question>
    <text>Which metal has the chemical symbol Au?</text>
    <answer right="yes">Gold</answer>
    <answer>Silver</answer>
    <answer>Copper</answer>
    <answer>Aluminium</answer>
  </question>
  <question>
    <text>Which metal is liquid at room temperature?</text>
    <answer right="yes">Mercury</answer>
    <answer>Titanium</answer>
    <answer>Nickel</answer>
    <answer>Lead</answer>
  </question>
  <question>
    <text>Which element are diamonds made of?</text>
    <answer right="yes">Carbon</answer>
    <answer>Silicon</answer>
    <answer>Calcium</answer>
    <answer>Sulphur</answer>
  </question>
  <question>
    <text>Where in your body is your smallest bone?</text>
    <answer right="yes">In your ear</answer>
    <answer>In your nose</answer>
    <answer>In your toe</answer>
    <answer>In your wrist</answer>
  </question>
  <question>
    <text>Which organ makes insulin?</text>
    <answer right="yes">Pancreas</answer>
    <answer>Liver</answer>
    <answer>Kidney</answer>
    <answer>Stomach</answer>
  </question>
  <question>
    <text>What does a barometer measure?</text>
    <answer right="yes">Air pressure</answer>
    <answer>Wind speed</answer>
    <answer>Water depth</answer>
    <answer>Sound level</answer>
  </question>
  <question>
    <text>What is the capital of Australia?</text>
    <answer right="yes">Canberra</answer>
    <answer>Sydney</answer>
    <answer>Melbourne</answer>
    <answer>Brisbane</answer>
  </question>
  <question>
    <text>What is the capital of Canada?</text>
    <answer right="yes">Ottawa</answer>
    <answer>Toronto</answer>
    <answer>Montreal</answer>
    <answer>Vancouver</answer>
  </question>
  <question>
    <text>Which country is shaped like a boot?</text>
    <answer right="yes">Italy</answer>
    <answer>Spain</answer>
    <answer>Greece</answer>
    <answer>Norway</answer>
  </question>
  <question>
    <text>Which is the largest ocean?</text>
    <answer right="yes">Pacific</answer>
    <answer>Atlantic</answer>
    <answer>Indian</answer>
    <answer>Arctic</answer>
  </question>
  <question>
    <text>In which country is Machu Picchu?</text>
    <answer right="yes">Peru</answer>
    <answer>Chile</answer>
    <answer>Mexico</answer>
    <answer>Bolivia</answer>
  </question>
  <question>
    <text>In which country is the Taj Mahal?</text>
    <answer right="yes">India</answer>
    <answer>Nepal</answer>
    <answer>Iran</answer>
    <answer>Egypt</answer>
  </question>
  <question>
    <text>Which river flows through Paris?</text>
    <answer right="yes">Seine</answer>
    <answer>Loire</answer>
    <answer>Rhine</answer>
    <answer>Danube</answer>
  </question>
  <question>
    <text>What is the main language of Brazil?</text>
    <answer right="yes">Portuguese</answer>
    <answer>Spanish</answer>
    <answer>Italian</answer>
    <answer>French</answer>
  </question>
  <question>
    <text>In which mountain range is Mount Everest?</text>
    <answer right="yes">The Himalayas</answer>
    <answer>The Andes</answer>
    <answer>The Rockies</answer>
    <answer>The Pyrenees</answer>
  </question>
  <question>
    <text>Which volcano buried Pompeii?</text>
    <answer right="yes">Vesuvius</answer>
    <answer>Etna</answer>
    <answer>Stromboli</answer>
    <answer>Krakatoa</answer>
  </question>
  <question>
    <text>In which year did the Titanic sink?</text>
    <answer right="yes">1912</answer>
    <answer>1898</answer>
    <answer>1923</answer>
    <answer>1931</answer>
  </question>
  <question>
    <text>In which year did the Berlin Wall fall?</text>
    <answer right="yes">1989</answer>
    <answer>1961</answer>
    <answer>1975</answer>
    <answer>1995</answer>
  </question>
  <question>
    <text>Which country gave the Statue of Liberty to the United States?</text>
    <answer right="yes">France</answer>
    <answer>Spain</answer>
    <answer>Italy</answer>
    <answer>Britain</answer>
  </question>
  <question>
    <text>Who painted the Mona Lisa?</text>
    <answer right="yes">Leonardo da Vinci</answer>
    <answer>Sandro Botticelli</answer>
    <answer>Pablo Picasso</answer>
    <answer>Claude Monet</answer>
  </question>
  <question>
    <text>Who wrote Romeo and Juliet?</text>
    <answer right="yes">William Shakespeare</answer>
    <answer>Charles Dickens</answer>
    <answer>Geoffrey Chaucer</answer>
    <answer>Jane Austen</answer>
  </question>
  <question>
    <text>What grows when Pinocchio tells a lie?</text>
    <answer right="yes">His nose</answer>
    <answer>His ears</answer>
    <answer>His feet</answer>
    <answer>His hair</answer>
  </question>
  <question>
    <text>Who is the Greek god of the sea?</text>
    <answer right="yes">Poseidon</answer>
    <answer>Apollo</answer>
    <answer>Hermes</answer>
    <answer>Dionysus</answer>
  </question>
  <question>
    <text>Which Norse god has a hammer called Mjölnir?</text>
    <answer right="yes">Thor</answer>
    <answer>Odin</answer>
    <answer>Loki</answer>
    <answer>Baldur</answer>
  </question>
  <question>
    <text>How many strings does a standard violin have?</text>
    <answer right="yes">4</answer>
    <answer>3</answer>
    <answer>6</answer>
    <answer>8</answer>
  </question>
  <question>
    <text>How many rings are on the Olympic flag?</text>
    <answer right="yes">5</answer>
    <answer>4</answer>
    <answer>6</answer>
    <answer>7</answer>
  </question>
  <question>
    <text>Which chess piece moves in an L shape?</text>
    <answer right="yes">Knight</answer>
    <answer>Bishop</answer>
    <answer>Rook</answer>
    <answer>Queen</answer>
  </question>
  <question>
    <text>In which sport do you hit a shuttlecock?</text>
    <answer right="yes">Badminton</answer>
    <answer>Squash</answer>
    <answer>Cricket</answer>
    <answer>Lacrosse</answer>
  </question>
  <question>
    <text>How many sides does a hexagon have?</text>
    <answer right="yes">6</answer>
    <answer>5</answer>
    <answer>7</answer>
    <answer>8</answer>
  </question>
  <question>
    <text>What number is the Roman numeral L?</text>
    <answer right="yes">50</answer>
    <answer>100</answer>
    <answer>500</answer>
    <answer>1000</answer>
  </question>
  <question>
    <text>How many seconds are there in an hour?</text>
    <answer right="yes">3600</answer>
    <answer>1440</answer>
    <answer>2400</answer>
    <answer>6000</answer>
  </question>
  <question>
    <text>What do opposite sides of an ordinary six-sided die add up to?</text>
    <answer right="yes">7</answer>
    <answer>6</answer>
    <answer>8</answer>
    <answer>9</answer>
  </question>
  <question>
    <text>What is the main ingredient of guacamole?</text>
    <answer right="yes">Avocado</answer>
    <answer>Cucumber</answer>
    <answer>Spinach</answer>
    <answer>Broccoli</answer>
  </question>
  <question>
    <text>Which fruit is dried to make raisins?</text>
    <answer right="yes">Grapes</answer>
    <answer>Plums</answer>
    <answer>Figs</answer>
    <answer>Cherries</answer>
  </question>
</pack>
